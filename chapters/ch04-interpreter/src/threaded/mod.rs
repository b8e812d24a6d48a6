//! The interpreter proper. Each instruction holds the address of its *handler*, and each handler
//! ends by jumping to the next one's. There is no loop and no `match`.
//!
//! A handler does the common case and nothing else. Whatever may load a class, allocate, block or
//! throw is left to an ordinary function, through [`Machine::slowly`](machine::Machine::slowly).
//!
//! # Why this is sound
//!
//! Handlers check only what Java makes them check: null, bounds, casts and the stack's limit. For
//! the rest they rely on three facts, which the `SAFETY` comments here call *the contract*:
//!
//! 1. The bytecode has been verified, so each slot holds the type that its reader expects.
//! 2. `encode.rs` and `quicken.rs` give each handler the operands that its comment describes.
//! 3. A frame's slots are on the stack, and its references are in its reference map.

mod arithmetic;
mod call_site;
mod calls;
mod code;
mod control;
mod encode;
mod engine;
mod machine;
mod objects;
mod observe;
mod quicken;
pub mod routine;
mod stubs;
mod unwind;
mod words;

pub use arithmetic::evaluate;
pub use call_site::vtable_slot;
pub use calls::Operands;
pub use encode::{Translated, form_of};
pub use engine::Interpreter;
pub(crate) use machine::InSlot;

/// Whether handlers jump to each other. If not, each returns to a loop, at half the speed.
pub const IS_THREADED: bool = cfg!(threaded);
