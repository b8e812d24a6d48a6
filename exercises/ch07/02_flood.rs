//! # All in one bucket (measure, about 15 minutes)
//!
//! Make any number of different texts, up to a million, that have the same `String.hashCode`. None may
//! be longer than 64 characters. A table that used `hashCode` would put them all in one chain. The last
//! test puts 4,096 of them into ours: guess its longest chain before you look.
//!
//! - Read:  book/src/ch07/table.md
//! - Tests: tests/02_flood.rs
//! - Run:   cargo learn flood
//! - Stuck: cargo learn hint flood

/// `count` different texts of at most 64 characters, which share a `String.hashCode`.
pub fn colliding(count: usize) -> Vec<String> {
    todo!("find {count} texts that collide")
}

#[path = "tests/02_flood.rs"]
mod tests;
