//! What the table tells `-Xlog:stringtable`.

use std::cmp::Ordering;
use std::fmt;

use ch03_runtime::event::Event;

/// The tags of this event.
pub const TAGS: &str = "stringtable";

/// The table has been rebuilt, to change its size or to be rid of dead entries. A sink hears of
/// it while the table is locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rebuilt {
    /// The buckets that it had, which is zero the first time.
    pub from: usize,
    /// The buckets that it has.
    pub to: usize,
    /// The entries that it has.
    pub kept: usize,
    /// The entries that were left behind, because their strings had died.
    pub dropped: usize,
}

impl Event for Rebuilt {
    fn tags(&self) -> &'static str {
        TAGS
    }
}

impl fmt::Display for Rebuilt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rebuilt { from, to, kept, dropped } = *self;
        let what = match to.cmp(&from) {
            _ if from == 0 => return write!(f, "Started at size {to}"),
            Ordering::Greater => "Grown to",
            Ordering::Equal => "Cleaned at",
            Ordering::Less => "Shrunk to",
        };
        write!(f, "{what} size {to}: {kept} entries kept, {dropped} dropped")
    }
}
