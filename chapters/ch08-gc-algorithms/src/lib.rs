//! Chapter 8: garbage collection. So far there is one collector, which copies.
//!
//! # Reading order
//!
//! 1. `trace.rs`: which objects are alive. Every collector starts from this.
//! 2. `semispace/`: a whole collector, with the spaces that it copies between.
//! 3. `reference.rs`: soft, weak, final and phantom references.
//! 4. `verify.rs` and `stress.rs`: how a stale pointer is found before it does harm.

pub mod event;
mod reference;
mod semispace;
mod stress;
pub mod trace;
pub mod verify;

use ch03_runtime::{VmBuilder, flags};
pub use reference::SoftPolicy;
pub use semispace::SemiSpace;

flags! { FLAGS:
    DISABLE_EXPLICIT_GC: bool = "DisableExplicitGC", false,
        "Ignores calls to System.gc.";
    SOFT_REF_LRU_POLICY_MS_PER_MB: usize = "SoftRefLRUPolicyMSPerMB", 1000,
        "The milliseconds that an unused soft reference lasts, for each free megabyte of heap.";
    GC_A_LOT: bool = "GCALot", false,
        "Collects wherever a collection could happen, so that a stale pointer faults at once.";
    GC_A_LOT_INTERVAL: usize = "GCALotInterval", 1,
        "With GCALot, takes only one in this many of the chances to collect.";
    VERIFY_BEFORE_GC: bool = "VerifyBeforeGC", false,
        "Checks every reachable reference before each collection.";
    VERIFY_AFTER_GC: bool = "VerifyAfterGC", false,
        "Checks every reachable reference after each collection.";
}

/// Gives a collector to any VM, even one that runs no code.
pub fn install(vm: VmBuilder) -> VmBuilder {
    vm.collector(SemiSpace::new).with_flags(FLAGS).with_log_tags(&[event::TAGS]).on_start(|t| {
        t.vm.emit(|| event::CollectorChosen { name: t.vm.collector.name() });
        Ok(())
    })
}

/// The VM so far: it takes back the memory of objects that nobody can reach.
pub fn vm() -> VmBuilder {
    install(ch07_strings::vm())
}
