//! What collectors tell `-Xlog:gc*`, in HotSpot's formats so that the usual tools can read it.

use std::fmt;
use std::time::Duration;

use ch03_runtime::event::{ClassUnloaded, Event};
use ch03_runtime::heap::{Cause, Generations, Usage};

use crate::ages::Ages;

/// The tags of the one line that each collection gets.
pub const GC: &str = "gc";
/// The tags of the line with which a pause begins.
pub const START: &str = "gc,start";
/// The tags of the lines about each part of the heap.
pub const HEAP: &str = "gc,heap";
/// The tags of the table of ages.
pub const AGE: &str = "gc,age";
/// The tags of the steps within a collection.
pub const PHASES: &str = "gc,phases";
/// The tags of a collector's decisions about sizes and timing.
pub const ERGO: &str = "gc,ergo";
/// All of those, and the tags of a class that has been unloaded.
pub const TAGS: &[&str] = &[GC, START, HEAP, AGE, PHASES, ERGO, ClassUnloaded::TAGS];

/// The VM has started with this collector.
pub struct CollectorChosen {
    /// Its name.
    pub name: &'static str,
}

impl Event for CollectorChosen {
    fn tags(&self) -> &'static str {
        GC
    }
}

impl fmt::Display for CollectorChosen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Using {}", self.name)
    }
}

/// What a pause is for. It displays as in `Pause Young (Allocation Failure)`.
#[derive(Clone, Copy, Debug)]
pub struct Title {
    /// Which part of the collector's work it does: `Young`, `Full`, `Remark` and so on.
    pub kind: &'static str,
    /// Why, unless it is a step in a concurrent cycle.
    pub cause: Option<&'static str>,
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pause {}", self.kind)?;
        self.cause.map_or(Ok(()), |cause| write!(f, " ({cause})"))
    }
}

/// HotSpot's words for a cause.
pub fn describe(cause: Cause) -> &'static str {
    match cause {
        Cause::AllocationFailure => "Allocation Failure",
        Cause::Requested => "System.gc()",
        Cause::Inspection => "Heap Inspection Initiated GC",
        Cause::Stress => "FullGCALot",
        Cause::MetaspaceGrew => "Metadata GC Threshold",
        Cause::MetaspaceFull => "Metadata GC Clear Soft References",
    }
}

/// A collector has done some work with the world stopped.
#[derive(Clone, Copy, Debug)]
pub struct Collected {
    /// How many collections began before this one.
    pub number: u64,
    /// What it was.
    pub title: Title,
    /// The heap as it was.
    pub before: Usage,
    /// The heap as it is.
    pub after: Usage,
    /// Its generations as they were, if it has any.
    pub generations_before: Option<Generations>,
    /// How long it took.
    pub pause: Duration,
}

impl Event for Collected {
    fn tags(&self) -> &'static str {
        GC
    }
}

impl fmt::Display for Collected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after, capacity] =
            [self.before.used, self.after.used, self.after.committed].map(|bytes| bytes >> 20);
        let (number, title, pause) = (self.number, self.title, Millis(self.pause));
        write!(f, "GC({number}) {title} {before}M->{after}M({capacity}M) {pause}")
    }
}

/// A young collection has counted its survivors, and chosen the next tenuring threshold.
pub struct Tenuring {
    /// The collection's number.
    pub number: u64,
    /// The survivors.
    pub ages: Ages,
    /// The bytes that they should not exceed.
    pub desired: usize,
    /// The age at which objects will be promoted.
    pub threshold: usize,
    /// The highest that it may be.
    pub most: usize,
}

impl Event for Tenuring {
    fn tags(&self) -> &'static str {
        AGE
    }
}

impl fmt::Display for Tenuring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tenuring { number, desired, threshold, most, .. } = self;
        write!(f, "GC({number}) Desired survivor size {desired} bytes, ")?;
        write!(f, "new threshold {threshold} (max threshold {most})")
    }
}

/// Anything else that a collector has to say about one collection.
pub struct Detail {
    /// One of the constants in this module.
    pub tags: &'static str,
    /// The collection's number.
    pub number: u64,
    /// The rest of the line.
    pub text: String,
}

impl Event for Detail {
    fn tags(&self) -> &'static str {
        self.tags
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GC({}) {}", self.number, self.text)
    }
}

/// A detail that is worth a place in a report. A sink can ask for these, and be spared the rest.
pub struct Headline(pub Detail);

impl Event for Headline {
    fn tags(&self) -> &'static str {
        self.0.tags
    }
}

impl fmt::Display for Headline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A time, as the logs give it.
pub struct Millis(pub Duration);

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}ms", self.0.as_secs_f64() * 1000.0)
    }
}
