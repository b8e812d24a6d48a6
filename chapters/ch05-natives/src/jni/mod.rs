//! The Java Native Interface: calls from Java to C, and from C back to Java.
//!
//! Outwards, `link.rs` finds the C function for a `native` method and calls it. Inwards, C code
//! is handed a `JNIEnv*`, which leads to the table of functions that `env.rs` lays out.
//!
//! # Safety
//! JNI trusts C code: a pointer that it passes is taken to be what the specification says it is.
//! "By JNI's contract", in the comments here, means that.

pub mod abi;
mod arrays;
mod calls;
mod classes;
mod enter;
mod env;
mod exceptions;
mod invocation;
mod link;
mod mangle;
mod objects;
mod strings;

use ch03_runtime::VmBuilder;
pub use enter::{c_text, serve, with_current};
pub use env::{function_names, supports_version};
pub(crate) use invocation::attach_for_life;
pub(crate) use link::decode_by_locale;
pub use link::{Jni, NativeLinked, load_runtime};
pub use mangle::symbols;
pub(crate) use objects::NewDirectByteBuffer;

/// Lets `native` methods be written in C.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    let vm = vm.libraries(link::Jni).with_log_tags(&[NativeLinked::TAGS]);
    crate::libjvm::provide(vm, invocation::SYMBOLS)
}
