//! Chapter 5: native methods, and booting the class library.

// This comes first, so that the other modules can use its macros.
#[macro_use]
pub mod libjvm;

pub mod jni;
pub mod jvm;
pub mod reflect;

use ch03_runtime::VmBuilder;

/// The VM so far.
pub fn vm() -> VmBuilder {
    ch04_interpreter::vm()
}
