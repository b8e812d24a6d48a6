//! Chapter 9: HotSpot's collectors, assembled from chapter 8's parts.
//!
//! | Collector | Young generation | Old generation |
//! |---|---|---|
//! | Serial | evacuated by one thread | compacted by one thread |
//! | Parallel | evacuated by a gang | compacted by a gang |
//! | CMS | evacuated by a gang | marked and swept while the program runs |
//! | G1 | evacuated by a gang | marked while it runs, and evacuated a few regions at a time |
//!
//! # Invariants
//!
//! - A collector's own thread is one of the VM's, and stops at safepoints like any other.
//! - No old object moves while a concurrent cycle is marking. A full collection cancels the cycle.
//!
//! # Reading order
//!
//! 1. `parallel.rs`: chapter 8's generations, with more threads and other goals.
//! 2. `cycle.rs`: marking while the program runs.
//! 3. `cms.rs`: mending the marks afterwards, from the cards.
//! 4. `g1/`: regions, remembered sets, a snapshot, and a model of the pause.

mod cms;
mod cycle;
pub mod g1;
pub mod lab;
mod parallel;

use std::io;

use ch03_runtime::heap::Sizes;
use ch03_runtime::seam::Collector;
use ch03_runtime::{VmBuilder, flags};
use ch08_gc_algorithms::generational::Generational;
use ch08_gc_algorithms::{Choice, choose, drive};
pub use cms::Cms;
pub use g1::G1;

flags! { FLAGS:
    USE_PARALLEL_GC: bool = "UseParallelGC", false,
        "Collects in generations with several threads, for the least total time in pauses.";
    USE_PARALLEL_OLD_GC: bool = "UseParallelOldGC", false,
        "Implies UseParallelGC. Turned off, it leaves that collector's full collections to one thread.";
    USE_PAR_NEW_GC: bool = "UseParNewGC", false,
        "Is Serial with several threads for young collections, which is also what CMS uses.";
    USE_CONC_MARK_SWEEP_GC: bool = "UseConcMarkSweepGC", false,
        "Marks and sweeps the old generation while the program runs.";
    USE_G1_GC: bool = "UseG1GC", false,
        "Collects a heap of regions a few at a time, to meet a goal for each pause.";
    PARALLEL_GC_THREADS: usize = "ParallelGCThreads", 0,
        "The threads that work in a pause; 0 means about one for each processor.";
    CONC_GC_THREADS: usize = "ConcGCThreads", 0,
        "The threads that mark while the program runs; 0 means a quarter of ParallelGCThreads.";
    USE_ADAPTIVE_SIZE_POLICY: bool = "UseAdaptiveSizePolicy", true,
        "Lets Parallel resize its young generation toward GCTimeRatio and MaxGCPauseMillis.";
    GC_TIME_RATIO: usize = "GCTimeRatio", 99,
        "Aims to spend 1/(1+N) of the time in pauses. Under G1 it is 12 unless it is set.";
    MAX_GC_PAUSE_MILLIS: usize = "MaxGCPauseMillis", 200,
        "The goal for one pause. Parallel has none unless this is set.";
    CMS_INITIATING_OCCUPANCY_FRACTION: usize = "CMSInitiatingOccupancyFraction", 92,
        "The percentage of the old generation at which CMS starts a cycle.";
    USE_CMS_INITIATING_OCCUPANCY_ONLY: bool = "UseCMSInitiatingOccupancyOnly", false,
        "Stops CMS from starting earlier when it expects the old generation to fill in time.";
    CMS_SCAVENGE_BEFORE_REMARK: bool = "CMSScavengeBeforeRemark", false,
        "Has CMS collect the young generation first, so that its remark has less to scan.";
    USE_CMS_COMPACT_AT_FULL_COLLECTION: bool = "UseCMSCompactAtFullCollection", true,
        "Has CMS compact when it must collect the whole heap, rather than only sweep.";
    CMS_FULL_GCS_BEFORE_COMPACTION: usize = "CMSFullGCsBeforeCompaction", 0,
        "How many whole collections CMS does by sweeping before it does one by compacting.";
    G1_HEAP_REGION_SIZE: usize = "G1HeapRegionSize", 0,
        "The size of a region, a power of two from 1m to 32m; 0 aims for 2048 regions.";
    INITIATING_HEAP_OCCUPANCY_PERCENT: usize = "InitiatingHeapOccupancyPercent", 45,
        "The percentage of the heap that old regions fill when G1 starts marking.";
    G1_USE_ADAPTIVE_IHOP: bool = "G1UseAdaptiveIHOP", true,
        "Has G1 learn when to start marking, from how long marking takes and how fast the heap fills.";
    CLASS_UNLOADING_WITH_CONCURRENT_MARK: bool = "ClassUnloadingWithConcurrentMark", true,
        "Unloads classes after a concurrent cycle, and not only in a full collection.";
    USE_STRING_DEDUPLICATION: bool = "UseStringDeduplication", false,
        "Has G1 make equal strings share one array of characters.";
    STRING_DEDUPLICATION_AGE_THRESHOLD: usize = "StringDeduplicationAgeThreshold", 3,
        "The collections that a string survives before it is worth deduplicating.";
}

// ANCHOR: choices
static CHOICES: [Choice; 4] = [
    (&USE_PARALLEL_GC, |sizes| Generational::new(sizes, parallel::throughput()).map(drive)),
    (&USE_PAR_NEW_GC, |sizes| Generational::new(sizes, parallel::par_new("ParNew")).map(drive)),
    (&USE_CONC_MARK_SWEEP_GC, |sizes| Cms::new(sizes).map(drive)),
    (&USE_G1_GC, |sizes| G1::new(sizes).map(drive)),
];
// ANCHOR_END: choices

/// Makes the collector that the flags ask for.
fn collector(sizes: Sizes) -> io::Result<Box<dyn Collector>> {
    if USE_PARALLEL_OLD_GC.get() {
        USE_PARALLEL_GC.set(true);
    }
    if USE_STRING_DEDUPLICATION.get() && !USE_G1_GC.get() {
        eprintln!("Siphon warning: UseStringDeduplication is ignored, as it needs -XX:+UseG1GC");
        USE_STRING_DEDUPLICATION.set(false);
    }
    // With CMS, `UseParNewGC` speaks only of the young generation.
    let stands_alone =
        |it: &Choice| !(USE_CONC_MARK_SWEEP_GC.get() && std::ptr::eq(it.0, &USE_PAR_NEW_GC));
    let all = ch08_gc_algorithms::CHOICES.iter().chain(&CHOICES).copied();
    choose(&all.filter(stands_alone).collect::<Vec<_>>(), sizes)
}

/// Adds this chapter's collectors to a VM that has chapter 8's.
pub fn install(vm: VmBuilder) -> VmBuilder {
    vm.any_collector(collector).with_flags(FLAGS).with_log_tags(&[g1::DEDUPLICATION, g1::REGIONS])
}

/// The VM so far: it can collect with short pauses.
pub fn vm() -> VmBuilder {
    install(ch08_gc_algorithms::vm())
}
