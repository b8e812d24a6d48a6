//! # The best regions (build, about 20 minutes)
//!
//! Siphon ranks old regions by their living bytes alone, and so is blind to the cost of a large
//! remembered set. Write a better chooser. Rank the regions by the garbage that they free for each
//! nanosecond, and go down the ranking, taking each one that still fits in both the time and the room.
//! Never take a region that has no garbage.
//!
//! - Read:  book/src/ch09/model.md
//! - Tests: tests/03_best_regions.rs
//! - Run:   cargo learn best_regions
//! - Stuck: cargo learn hint best_regions

/// An old region that a mixed pause could evacuate.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The bytes in it that are alive.
    pub live: u64,
    /// The cards in its remembered set.
    pub cards: u64,
}

/// The size of a region.
pub const REGION: u64 = 1 << 20;
/// The nanoseconds that it takes to free a region, to copy a byte, and to scan a card.
pub const COSTS: [u64; 3] = [10_000, 2, 400];

/// The indices of the regions to evacuate, best first. They must take no more than `nanos`, and
/// their living bytes must fit in `room`.
pub fn choose(candidates: &[Candidate], nanos: u64, room: u64) -> Vec<usize> {
    todo!("spend {nanos} ns and {room} bytes on {candidates:?}, at {COSTS:?} for {REGION}")
}

#[path = "tests/03_best_regions.rs"]
mod tests;
