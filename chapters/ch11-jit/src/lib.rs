//! Chapter 11: compiling the code that runs most.
//!
//! | Tier | What runs | Made in |
//! |---|---|---|
//! | 0 | the interpreter, counting calls and loops | |
//! | 1 | templates | microseconds |
//! | 2 | templates, with the counters | |
//! | 3 | templates, with counters and a profile | |
//! | 4 | optimised code that bets on the profile | milliseconds |
//!
//! # Invariants
//!
//! - A program cannot tell which tier is running it, except by the clock or by a data race.
//! - Neither compiler loads a class, runs Java or throws. All that is left to the interpreter.
//! - Tier 4 code checks every guess, and can hand over to the lower tiers wherever it does.
//! - No page is ever both writable and executable.
//!
//! # Reading order
//!
//! 1. `source.rs`, `template/` and `cache.rs`: a whole compiler.
//! 2. `profile.rs` and `policy.rs`: what is counted, and what comes of it.
//! 3. `ir/` and `build/`: the graph, and how one is made, with inlining.
//! 4. `passes/`: one idea to a file.
//! 5. `lower/`: from the graph to Cranelift.
//! 6. `runtime/`: compiled frames, and how to undo one.
//! 7. `hierarchy.rs`, `queue.rs`, `compile.rs` and `registry.rs`: the life of a piece of code.

mod bits;
mod build;
pub mod cache;
mod command;
mod compile;
pub mod events;
pub mod flags;
mod hierarchy;
pub mod ir;
mod jit;
mod lower;
pub mod passes;
mod policy;
pub mod profile;
mod queue;
mod registry;
mod report;
mod runtime;
pub mod source;
mod template;

use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::VmBuilder;
use jit::{Jit, Tiers};
pub use queue::COMPILER_THREAD;
pub use report::disassemble;

/// Adds the compilers to a VM.
pub fn install(vm: VmBuilder) -> VmBuilder {
    let vm = vm.on_start(|t| {
        Jit::of(t.vm).has_booted.store(true, Relaxed);
        Ok(())
    });
    vm.compiler(Tiers).with_flags(flags::FLAGS).with_log_tags(events::TAGS)
}

/// The VM so far: it compiles.
pub fn vm() -> VmBuilder {
    install(ch10_jmm::vm())
}
