//! `siphon --report` and `--trace`: the VM's own account of a run.
//!
//! One sink turns events into [`Entry`]s, which hold text and numbers and so outlive the classes
//! that they speak of. An entry goes to the trace as a line of JSON, and into a [`Digest`], whose
//! size does not depend on the length of the run. At the end the digest becomes a page.
//!
//! 1. `entry.rs`: what is recorded, and how an event becomes that.
//! 2. `recorder.rs`, `repeats.rs` and `output.rs`: the sink, and its files.
//! 3. `bounded.rs` and `digest.rs`: a long run in a fixed space.
//! 4. `findings.rs`: what stands out.
//! 5. `sections.rs`, `charts.rs` and `page.rs`: the page. `replay.rs` makes one from a trace.

mod bounded;
mod charts;
mod digest;
mod entry;
mod findings;
pub(crate) mod output;
pub(crate) mod page;
mod recorder;
mod repeats;
pub(crate) mod replay;
mod sections;
pub mod units;

pub use bounded::Series;
use ch03_runtime::event::{Contended, OutOfMemory};
use ch03_runtime::{VmBuilder, flags};
use ch04_interpreter::initialize::Initializing;
pub use digest::Digest;
pub use entry::{Entry, Line, Pause};
pub use findings::Finding;
pub use page::Lesson;

flags! { FLAGS:
    REPORT_FILE: String = "ReportFile", String::new(),
        "The file to which a page about the run is written as it ends (--report).";
    TRACE_FILE: String = "TraceFile", String::new(),
        "The file to which the report's events are written as lines of JSON (--trace).";
}

// ANCHOR: install
/// Adds the two flags. There is no sink unless one of them is set.
pub fn install(vm: VmBuilder) -> VmBuilder {
    vm.with_flags(FLAGS)
        .with_log_tags(&[Initializing::TAGS, Contended::TAGS, OutOfMemory::TAGS])
        .before_start(recorder::begin)
}
// ANCHOR_END: install
