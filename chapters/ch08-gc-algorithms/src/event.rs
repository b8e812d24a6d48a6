//! What collectors tell `-Xlog:gc`, in HotSpot's format so that the usual tools can read it.

use std::fmt;
use std::time::Duration;

use ch03_runtime::event::Event;
use ch03_runtime::heap::{Cause, Usage};

/// The tags of these events.
pub const TAGS: &str = "gc";

/// The VM has started with this collector.
pub struct CollectorChosen {
    /// Its name.
    pub name: &'static str,
}

impl Event for CollectorChosen {
    fn tags(&self) -> &'static str {
        TAGS
    }
}

impl fmt::Display for CollectorChosen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Using {}", self.name)
    }
}

/// The whole heap has been collected, with the world stopped.
#[derive(Clone, Copy, Debug)]
pub struct Collected {
    /// How many collections came before this one.
    pub number: u64,
    /// Why it happened.
    pub cause: Cause,
    /// The heap as it was.
    pub before: Usage,
    /// The heap as it is.
    pub after: Usage,
    /// How long it took.
    pub pause: Duration,
}

impl Event for Collected {
    fn tags(&self) -> &'static str {
        TAGS
    }
}

impl fmt::Display for Collected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.cause {
            Cause::AllocationFailure => "Allocation Failure",
            Cause::Requested => "System.gc()",
            Cause::Stress => "FullGCALot",
        };
        let [before, after, capacity] =
            [self.before.used, self.after.used, self.after.committed].map(|bytes| bytes >> 20);
        let (number, millis) = (self.number, self.pause.as_secs_f64() * 1000.0);
        write!(
            f,
            "GC({number}) Pause Full ({cause}) {before}M->{after}M({capacity}M) {millis:.3}ms"
        )
    }
}
