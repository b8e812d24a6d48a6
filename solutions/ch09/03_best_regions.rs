//! Solution: choosing old regions by what they free for the time that they take.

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
    // SOLUTION
    let [per_region, per_byte, per_card] = COSTS;
    let cost = |it: Candidate| per_region + per_byte * it.live + per_card * it.cards;
    let worth = |it: Candidate| (REGION - it.live) as f64 / cost(it) as f64;
    let mut chosen: Vec<_> =
        (0..candidates.len()).filter(|&it| candidates[it].live < REGION).collect();
    chosen.sort_by(|&a, &b| worth(candidates[b]).total_cmp(&worth(candidates[a])));
    let (mut nanos, mut room) = (nanos, room);
    chosen.retain(|&index| {
        let region = candidates[index];
        let fits = cost(region) <= nanos && region.live <= room;
        if fits {
            (nanos, room) = (nanos - cost(region), room - region.live);
        }
        fits
    });
    chosen
    // STARTER
    // todo!("spend {nanos} ns and {room} bytes on {candidates:?}, at {COSTS:?} for {REGION}")
    // END
}

#[path = "../../exercises/ch09/tests/03_best_regions.rs"]
mod tests;
