//! Chapter 8: garbage collection. Three classic algorithms, each a whole collector, and then
//! generations, which combine two of them. Chapter 9 builds its collectors from the same parts.
//!
//! # Invariants
//!
//! - Every collector is precise: it knows of every slot, and may move any object.
//! - A dead object is never looked at once a trace has finished, since its class may be gone.
//! - Marking, evacuation, compaction and reference processing are each written once.
//!
//! # Reading order
//!
//! 1. `trace.rs`: which objects are alive. `plan.rs`: when to find out.
//! 2. `mark_sweep.rs`, with `mark.rs`, `bitmap.rs` and `free_list.rs`.
//! 3. `semispace/`, with `space.rs`.
//! 4. `mark_compact.rs`, with `compact.rs`.
//! 5. `generational/`, with `cards.rs`, `evacuate.rs` and `ages.rs`.
//! 6. `reference.rs` and `unload.rs`: what else can die.
//! 7. `verify.rs`: how a stale pointer is found before it does harm.

pub mod ages;
pub mod bitmap;
pub mod cards;
pub mod compact;
pub mod evacuate;
pub mod event;
pub mod free_list;
pub mod gang;
pub mod generational;
pub mod mark;
mod mark_compact;
mod mark_sweep;
pub mod plan;
mod reference;
mod semispace;
pub mod sizing;
pub mod space;
pub mod trace;
mod unload;
pub mod verify;

use std::io;

use ch03_runtime::flag::Flag;
use ch03_runtime::heap::Sizes;
use ch03_runtime::seam::Collector;
use ch03_runtime::{VmBuilder, flags};
use generational::{Design, Generational};
pub use mark_compact::MarkCompact;
pub use mark_sweep::MarkSweep;
use plan::{Driver, Plan};
pub use reference::SoftPolicy;
pub use semispace::SemiSpace;

flags! { FLAGS:
    USE_MARK_SWEEP_GC: bool = "UseMarkSweepGC", false,
        "Collects by marking the living and reusing the holes between them.";
    USE_SEMI_SPACE_GC: bool = "UseSemiSpaceGC", false,
        "Collects by copying the living from one half of the heap to the other.";
    USE_MARK_COMPACT_GC: bool = "UseMarkCompactGC", false,
        "Collects by marking the living and sliding them together.";
    USE_SERIAL_GC: bool = "UseSerialGC", false,
        "Collects in generations, with one thread. This is the default.";
    NEW_SIZE: usize = "NewSize", 0,
        "The size of the young generation (-Xmn), or its least if MaxNewSize is set too.";
    MAX_NEW_SIZE: usize = "MaxNewSize", 0,
        "The most that the young generation may grow to.";
    NEW_RATIO: usize = "NewRatio", 2,
        "How many times larger the old generation is than the young.";
    SURVIVOR_RATIO: usize = "SurvivorRatio", 8,
        "How many times larger Eden is than one survivor space.";
    MAX_TENURING_THRESHOLD: usize = "MaxTenuringThreshold", 15,
        "The most collections that an object survives before it is promoted.";
    TARGET_SURVIVOR_RATIO: usize = "TargetSurvivorRatio", 50,
        "The percentage of a survivor space above which the tenuring threshold is lowered.";
    PRETENURE_SIZE_THRESHOLD: usize = "PretenureSizeThreshold", 0,
        "The size from which an object is allocated in the old generation; 0 means no such size.";
    CLASS_UNLOADING: bool = "ClassUnloading", true,
        "Frees the classes of loaders that are dead (-Xnoclassgc turns it off).";
    USE_GC_OVERHEAD_LIMIT: bool = "UseGCOverheadLimit", true,
        "Throws OutOfMemoryError when collection after collection leaves the heap 98% full.";
    DISABLE_EXPLICIT_GC: bool = "DisableExplicitGC", false,
        "Ignores calls to System.gc.";
    SOFT_REF_LRU_POLICY_MS_PER_MB: usize = "SoftRefLRUPolicyMSPerMB", 1000,
        "The milliseconds that an unused soft reference lasts, for each free megabyte of heap.";
    GC_A_LOT: bool = "GCALot", false,
        "Collects wherever a collection could happen; with SemiSpace, unless another is chosen.";
    GC_A_LOT_INTERVAL: usize = "GCALotInterval", 1,
        "With GCALot, takes only one in this many of the chances to collect.";
    VERIFY_BEFORE_GC: bool = "VerifyBeforeGC", false,
        "Checks every reachable reference before each collection.";
    VERIFY_AFTER_GC: bool = "VerifyAfterGC", false,
        "Checks every reachable reference after each collection.";
}

/// A collector that a flag can ask for.
pub type Choice = (&'static Flag<bool>, fn(Sizes) -> io::Result<Box<dyn Collector>>);

/// This chapter's collectors. The first is the default.
pub static CHOICES: [Choice; 4] = [
    (&USE_SERIAL_GC, |sizes| Generational::new(sizes, Design::SERIAL).map(drive)),
    (&USE_MARK_SWEEP_GC, |sizes| MarkSweep::new(sizes).map(drive)),
    (&USE_SEMI_SPACE_GC, |sizes| SemiSpace::new(sizes).map(drive)),
    (&USE_MARK_COMPACT_GC, |sizes| MarkCompact::new(sizes).map(drive)),
];

/// Makes a collector of a plan.
pub fn drive(plan: impl Plan) -> Box<dyn Collector> {
    Box::new(Driver::new(plan))
}

/// The error for flags that make no sense together.
pub fn refuse<T>(message: &str) -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

/// Makes the one of these collectors that the flags ask for, or else the first.
pub fn choose(choices: &[Choice], sizes: Sizes) -> io::Result<Box<dyn Collector>> {
    // Stress is there to find stale pointers, and only one collector moves everything every time.
    if GC_A_LOT.get() && !choices.iter().any(|(flag, _)| flag.get()) {
        USE_SEMI_SPACE_GC.set(true);
    }
    let mut asked = choices.iter().filter(|(flag, _)| flag.get());
    let default = choices.first().filter(|(flag, _)| flag.chosen().is_none());
    match (asked.next().or(default), asked.next()) {
        (Some((flag, make)), None) => {
            flag.set(true);
            make(sizes)
        }
        (None, _) => {
            refuse("Garbage collector not selected (default collector explicitly disabled)")
        }
        _ => refuse("Multiple garbage collectors selected"),
    }
}

/// Gives a collector to any VM, even one that runs no code.
pub fn install(vm: VmBuilder) -> VmBuilder {
    let vm = vm.any_collector(|sizes| choose(&CHOICES, sizes));
    vm.with_flags(FLAGS).with_log_tags(event::TAGS).on_start(|t| {
        t.vm.emit(|| event::CollectorChosen { name: t.vm.collector.name() });
        Ok(())
    })
}

/// The VM so far: it takes back the memory of objects that nobody can reach.
pub fn vm() -> VmBuilder {
    install(ch07_strings::vm())
}
