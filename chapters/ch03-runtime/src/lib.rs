//! Chapter 3: the places where a running program keeps things. Classes go in Metaspace, objects
//! in the heap, and frames on a stack that each thread has to itself.
//!
//! Nothing here executes bytecode or collects garbage. The [`seam`] module says where the later
//! chapters plug in, and each seam starts with the most naive part that is still honest.
//!
//! # Invariants
//!
//! - A process has at most one [`Vm`], so heap and Metaspace can lie at fixed, low addresses and
//!   every pointer into them fits in 32 bits.
//! - Objects may move at any *safepoint*, and only a function that takes `&mut Thread` can reach
//!   one. A [`Ref`] borrows the thread, so none survives a safepoint. A [`Handle`] does.
//! - No Rust lock is held across a call that takes `&mut Thread`.
//! - A Java exception is `Err(Thrown)`. The exception itself waits in the thread.
//! - A panic is a bug in Siphon, never in the Java program.
//!
//! # Reading order
//!
//! 1. `metaspace.rs`, then `class/`: what a class file becomes.
//! 2. `heap/`: what an object is, and how one is allocated, read and written.
//! 3. `handle.rs` and `known.rs`: how Rust code holds on to objects and names their fields.
//! 4. `thread/`: stacks, frames, safepoints and monitors.
//! 5. `seam.rs` and `vm.rs`: how the parts are put together.

mod call;
pub mod class;
pub mod event;
mod exception;
mod extension;
pub mod flag;
mod handle;
pub mod heap;
mod known;
pub mod lab;
pub mod mapped;
pub mod metaspace;
pub mod native;
pub mod order;
pub mod os;
pub mod seam;
pub mod string;
pub mod thread;
mod value;
mod vm;

pub use class::{Class, ClassRef, Field, FieldRef, LoaderRef, Method, MethodRef, ModuleRef};
pub use exception::{OnOutOfMemory, Result, Thrown, errors};
pub use extension::Extensions;
pub use handle::{Handle, HandleKind, Root, RootTable};
pub use heap::{Oop, Ref, Slot};
pub use known::{FieldValue, KnownClass, KnownField, KnownMethod};
pub use metaspace::Meta;
pub use thread::{Frame, Thread};
pub use value::{JavaType, Value};
pub use vm::{Options, StartError, Vm, VmBuilder};

/// What nearly all code that works on a running VM needs.
pub mod prelude {
    pub use ch01_classfile::{Access, BasicType};
    pub use ch02_classloader::{LoadedClass, Member};

    pub use crate::{
        ClassRef, FieldRef, Handle, KnownClass, KnownField, KnownMethod, LoaderRef, MethodRef, Ref,
        Result, Thread, Thrown, Value, VmBuilder, args, errors,
    };
}

// ANCHOR: vm
/// The VM so far: it loads classes and allocates objects, but runs no code.
pub fn vm() -> VmBuilder {
    VmBuilder::default()
}
// ANCHOR_END: vm
