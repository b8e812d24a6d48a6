//! Chapter 6: calls whose target the program chooses for itself.
//!
//! A lambda, `"a" + x`, a record's `toString` and a `switch` on patterns all compile to
//! `invokedynamic`, an instruction that names no method to call. It names a *bootstrap method*,
//! which is asked once what the instruction should do and answers with a *method handle*.
//!
//! The library does most of the work, in Java: it turns each method handle into ordinary bytecode.
//! The VM supplies the two ends. It hands the library the constants that describe a call, and it
//! lets that bytecode call a method which is known only at run time.
//!
//! # Invariants
//!
//! - A linked site is an ordinary call of a static method, with at most one extra argument.
//! - The library checks every type before it reaches `invokeBasic` or a `linkTo` method. From
//!   there on, only the five [kinds](ch01_classfile::Kind) of value are told apart.
//!
//! # Reading order
//!
//! 1. `constant.rs`: method types and method handles from the constant pool.
//! 2. `member.rs` and `member_name.rs`: from a name to a method, and the object that holds it.
//! 3. `polymorphic.rs` and `select.rs`: what `invokeExact` does.
//! 4. `bootstrap.rs`: `invokedynamic`, and constants that a program computes.

#![forbid(unsafe_code)]

mod bootstrap;
pub mod constant;
pub mod event;
pub mod member;
pub mod member_name;
mod natives;
mod polymorphic;
pub mod select;

use ch01_classfile::Constant;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::{Linkage, Linker, Selector};

/// The library's side of the conversation.
const NATIVES: &str = "java/lang/invoke/MethodHandleNatives";

/// The [`Linker`] that asks `java.lang.invoke`.
pub struct LibraryLinker;

// ANCHOR: linker
impl Linker for LibraryLinker {
    fn call_site(&self, t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
        t.scope(|t| bootstrap::link_call_site(t, caller, index))
    }

    fn polymorphic(
        &self,
        t: &mut Thread,
        caller: ClassRef,
        method: MethodRef,
        descriptor: &str,
    ) -> Result<Linkage> {
        t.scope(|t| polymorphic::link(t, caller, method, descriptor))
    }

    fn constant(&self, t: &mut Thread, class: ClassRef, index: u16) -> Result<Value> {
        let pool = constant::pool(&class);
        match checked(pool.get(index)) {
            Constant::MethodType(descriptor) => {
                constant::method_type(t, class, checked(pool.utf8(descriptor))).map(Value::Object)
            }
            Constant::MethodHandle { kind, member } => {
                constant::method_handle(t, class, kind, member).map(Value::Object)
            }
            _ => bootstrap::compute_constant(t, class, index),
        }
    }

    fn selector(&self, method: MethodRef) -> Option<Selector> {
        select::selector(method)
    }
}
// ANCHOR_END: linker

/// Unwraps a read of a class file. Chapter 1 checked all that we read when the class was defined.
#[track_caller]
fn checked<T>(read: Result<T, ch01_classfile::FormatError>) -> T {
    read.expect("the class file was checked")
}

/// The VM so far: it runs lambdas, and all else that is built on method handles.
// ANCHOR: vm
pub fn vm() -> VmBuilder {
    natives::install(ch05_natives::vm()).linker(LibraryLinker).with_log_tags(&[event::TAGS])
}
// ANCHOR_END: vm
