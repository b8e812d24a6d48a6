//! The Parallel and ParNew collectors. Both are chapter 8's generations with a larger gang; they
//! differ in what they size the young generation for.

use std::time::Duration;

use ch08_gc_algorithms::generational::{Design, Goals};

use crate::{CONC_GC_THREADS, GC_TIME_RATIO, MAX_GC_PAUSE_MILLIS, PARALLEL_GC_THREADS};
use crate::{USE_ADAPTIVE_SIZE_POLICY, USE_PAR_NEW_GC, USE_PARALLEL_OLD_GC};

/// More threads than this would only get in each other's way.
const MOST_THREADS: usize = 256;

/// The threads that work in a pause: one for each of the first eight processors, and then five for
/// every eight, since memory soon becomes the limit.
pub(crate) fn pause_threads() -> usize {
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    match PARALLEL_GC_THREADS.get() {
        0 => processors.min(8) + processors.saturating_sub(8) * 5 / 8,
        chosen => chosen.min(MOST_THREADS),
    }
}

/// The threads that mark beside the program.
pub(crate) fn concurrent_threads() -> usize {
    match CONC_GC_THREADS.get() {
        0 => pause_threads().div_ceil(4),
        chosen => chosen.min(MOST_THREADS),
    }
}

// ANCHOR: throughput
/// Parallel Scavenge with Parallel Old, which spend memory to save time.
pub(crate) fn throughput() -> Design {
    let adaptive = Goals {
        overhead: 1.0 / (1.0 + GC_TIME_RATIO.get() as f64),
        pause: MAX_GC_PAUSE_MILLIS.chosen().map(|millis| Duration::from_millis(millis as u64)),
        adaptive: true,
    };
    let has_serial_old = USE_PARALLEL_OLD_GC.chosen() == Some(false);
    Design {
        name: "Parallel",
        generations: ["PSYoungGen", if has_serial_old { "PSOldGen" } else { "ParOldGen" }],
        young_threads: pause_threads(),
        full_threads: if has_serial_old { 1 } else { pause_threads() },
        goals: if USE_ADAPTIVE_SIZE_POLICY.get() { adaptive } else { Goals::FRUGAL },
    }
}
// ANCHOR_END: throughput

/// Serial, with a gang for its young collections unless `-XX:-UseParNewGC` forbids it.
pub(crate) fn par_new(name: &'static str) -> Design {
    if USE_PAR_NEW_GC.chosen() == Some(false) {
        return Design { name, ..Design::SERIAL };
    }
    Design {
        name,
        generations: ["ParNew", "Tenured"],
        young_threads: pause_threads(),
        ..Design::SERIAL
    }
}
