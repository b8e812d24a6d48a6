//! Chapter 4: running bytecode.
//!
//! At its first call, a method is translated from stack bytecode to a register [`form`], and that
//! is encoded for a [`threaded`] interpreter. An instruction that names a class, a field or a
//! method [resolves](resolve) it when it first runs, and rewrites itself with the answer.
//!
//! # Invariants
//!
//! - Only verified bytecode, or the JDK's own, is run. The handlers trust it.
//! - Translating a method runs no Java and loads no class.
//! - An instruction that other threads can see changes by one atomic store.
//! - At any safepoint, every frame can say exactly which of its slots hold references.
//!
//! # Reading order
//!
//! 1. `stack_machine.rs`: what bytecode means, as plainly as it can be said.
//! 2. `resolve.rs`, `access.rs` and `initialize.rs`: what must happen before a name can be used.
//! 3. `form/`: the register form, how it is made, and its reference maps.
//! 4. `threaded/`: `machine.rs` first, then the handlers, then `quicken.rs` and `unwind.rs`.
//! 5. `intrinsics/` and `bare.rs`: the library methods that the VM does itself.
//! 6. `launcher/`: from a command line to a call of `main`.

pub mod access;
mod bare;
pub mod form;
pub mod initialize;
pub mod intrinsics;
pub mod launcher;
pub mod observer;
pub mod resolve;
pub mod stack_machine;
pub mod threaded;

use ch03_runtime::{VmBuilder, flags};

flags! { FLAGS:
    FUSE_BYTECODES: bool = "FuseBytecodes", true,
        "Lets one instruction of the register form do the work of several bytecodes.";
    USE_INTRINSICS: bool = "UseIntrinsics", true,
        "Runs some of the library's hottest Java methods as Rust instead.";
}

// ANCHOR: vm
/// The VM so far: it runs Java, but cannot boot the class library.
pub fn vm() -> VmBuilder {
    let vm = ch03_runtime::vm().engine(threaded::Interpreter).with_flags(FLAGS);
    bare::install(vm).with_log_tags(&[threaded::Translated::TAGS])
}
// ANCHOR_END: vm
