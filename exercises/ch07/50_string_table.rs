//! # Project: a string table
//!
//! The chapter's table has buckets and chains. Yours has one flat array and no links at all, which
//! makes finding simpler and forgetting harder. Use no `HashMap`, and keep no copy of any text.
//!
//! - Read:  book/src/projects/string-table.md
//! - Tests: tests/50_string_table.rs
//! - Run:   cargo learn string_table
//! - Stuck: cargo learn hint string_table

use ch03_runtime::prelude::*;
use ch03_runtime::seam::StringTable;
use ch03_runtime::string::Candidate;
use ch07_strings::Text;

/// A hash function. The tests supply it, so that they can choose which texts collide.
pub type Hash = fn(seed: u64, text: &Text<'_>) -> usize;

/// Your table.
pub struct Table {}

impl Table {
    /// An empty table with `size` places, which is a power of two.
    pub fn new(size: usize, hash: Hash) -> Table {
        todo!("make {size} places, and keep {hash:?}")
    }

    /// What is in each place, for the tests to look at.
    pub fn places<'t>(&self, t: &'t Thread) -> Vec<Option<Ref<'t>>> {
        todo!("list the strings, as thread {} sees them", t.id())
    }
}

impl StringTable for Table {
    fn intern(&self, t: &mut Thread, candidate: Candidate<'_>) -> Result<Handle> {
        todo!("intern {candidate:?} for thread {}", t.id())
    }
}

#[path = "tests/50_string_table.rs"]
mod tests;
