//! What tier 4 code needs around it while it runs.
//!
//! Its frames are on the native stack, chained through `rbp`, with the thread in `r15`. However
//! many compiled methods have called each other, the Java stack has one record for the whole *run*.
//!
//! ```text
//! Java stack     | main | run ---+      | sort |
//! native stack                   +-> | fib | fib | fib | stub | Rust | handlers
//! ```
//!
//! A call passes the method in `rdi`, and its arguments as the interpreter would see them: the
//! first [`REGISTER_SLOTS`] slots in registers, and the rest on top of the Java stack. The result
//! comes back in `rax`. So one stub for each direction serves every descriptor.

pub(crate) mod class_cache;
pub(crate) mod compiled;
pub(crate) mod deoptimize;
pub(crate) mod frames;
pub(crate) mod helpers;
pub(crate) mod stubs;

/// The slots of arguments that travel in registers.
pub(crate) const REGISTER_SLOTS: u16 = 5;
/// The most slots that the frames behind one compiled frame can need. A run starts only if the
/// Java stack has room for that many, so deoptimising never fails for lack of it.
pub(crate) const MAX_SLOTS: u32 = 1536;
/// The most frames that one compiled frame can stand for.
pub(crate) const MAX_FRAMES: usize = 64;
