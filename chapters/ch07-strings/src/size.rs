//! How many buckets the table should have.

use std::fmt;

use ch03_runtime::flag::FlagType;

/// A value of `-XX:StringTableSize`, which has the range that HotSpot gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSize(usize);

impl TableSize {
    /// Enough for the library's start-up, in few enough pages that touching them costs little.
    pub const DEFAULT: TableSize = TableSize(4096);

    /// This many buckets, if that is allowed.
    pub fn new(buckets: usize) -> Option<TableSize> {
        (128..=1 << 24).contains(&buckets).then_some(TableSize(buckets))
    }

    /// The buckets for a table with room for `entries`. It is always a power of two.
    pub(crate) fn buckets_for(self, entries: usize) -> usize {
        entries.max(self.0).next_power_of_two()
    }
}

impl FlagType for TableSize {
    const NAME: &'static str = "uintx";

    fn parse(text: &str) -> Option<TableSize> {
        usize::parse(text).and_then(TableSize::new)
    }
}

impl fmt::Display for TableSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
