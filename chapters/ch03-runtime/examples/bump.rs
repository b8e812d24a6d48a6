//! Step 2: has two threads allocate at once, and counts how often they trouble the collector.
//!
//! `-XX:-UseTLAB` takes their buffers away, and `--time` asks the clock too.

use std::ops::Range;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use ch03_runtime::heap::{Cause, NeverCollect, Usage};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Collector;
use ch03_runtime::{flag, lab};

const THREADS: usize = 2;
const OBJECTS: usize = 2_000_000;

fn main() -> ExitCode {
    let given = |option: &str| std::env::args().any(|argument| argument == option);
    flag::USE_TLAB.set(!given("-XX:-UseTLAB"));
    let is_timed = given("--time");
    lab::print(vm(), move |t| {
        let started = Instant::now();
        let report = report(t)?;
        Ok(if is_timed { format!("{report}{:.0?}\n", started.elapsed()) } else { report })
    })
}

static VISITS: AtomicUsize = AtomicUsize::new(0);

/// The heap that never collects, with a turnstile.
struct Counting(NeverCollect);

// SAFETY: it hands out only what the real collector does.
unsafe impl Collector for Counting {
    fn name(&self) -> &'static str {
        "Counting"
    }

    // ANCHOR: count
    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        VISITS.fetch_add(1, Relaxed);
        self.0.allocate(t, least, wanted)
    }
    // ANCHOR_END: count

    fn collect(&self, _: &mut Thread, _: Cause) {}

    fn usage(&self) -> Usage {
        self.0.usage()
    }
}

/// The VM so far, with its collector replaced.
pub fn vm() -> VmBuilder {
    ch03_runtime::vm().collector(|sizes| NeverCollect::new(sizes).map(Counting))
}

/// Where a few objects went, and what a great many cost.
pub fn report(t: &mut Thread) -> Result<String> {
    let integer = t.boot_class("java/lang/Integer")?;
    let mut addresses = Vec::new();
    for _ in 0..4 {
        let object = t.new_object(integer)?;
        addresses.push(t.object(object).oop().address());
    }
    let steps: Vec<_> = addresses.windows(2).map(|pair| pair[1] - pair[0]).collect();

    VISITS.store(0, Relaxed);
    // ANCHOR: work
    let work = move |t: &mut Thread| {
        (0..OBJECTS).take_while(|_| t.scope(|t| t.new_object(integer).is_ok())).count()
    };
    let workers = [(); THREADS].map(|()| t.vm.spawn(None, work).expect("a thread can start"));
    let made: usize = t.blocking(|| workers.into_iter().flat_map(|it| it.join()).sum());
    // ANCHOR_END: work
    Ok(format!(
        "bytes from each Integer to the next: {steps:?}\n\
         {THREADS} threads made {made} objects, in {} visits to the collector\n",
        VISITS.load(Relaxed)
    ))
}
