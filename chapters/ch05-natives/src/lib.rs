//! Chapter 5: native methods, and booting the class library.

// This comes first, so that the other modules can use its macros.
#[macro_use]
pub mod libjvm;

pub mod boot;
mod builtin;
pub mod foreign;
pub mod jni;
pub mod jvm;
pub mod parking;
pub mod reflect;

use ch03_runtime::VmBuilder;

/// The VM so far.
pub fn vm() -> VmBuilder {
    let parts = [
        jni::install,
        jvm::install,
        builtin::install,
        jvm::assertions::install,
        jvm::properties::install,
        jvm::class::install,
        jvm::reflection::install,
        jvm::security::install,
        jvm::null_pointer::install,
        jvm::reference::install,
        jvm::resolved_method::install,
        jvm::signal::install,
        jvm::stack_trace::install,
        jvm::stack_walker::install,
        jvm::system::install,
        jvm::thread_control::install,
        boot::install,
    ];
    parts.into_iter().fold(ch04_interpreter::vm(), |vm, install| install(vm))
}
