//! The `JVM_*` functions: what the JDK's own C libraries ask of the VM, beyond JNI.
//!
//! No specification covers them. They are whatever `libjava.so` and its neighbours import.

mod array;
pub(crate) mod assertions;
mod cds;
pub(crate) mod class;
mod class_relatives;
mod constant_pool;
pub mod halt;
mod library;
mod loader;
mod module;
pub(crate) mod null_pointer;
pub mod properties;
pub(crate) mod reference;
pub(crate) mod reflection;
pub mod resolved_method;
pub(crate) mod security;
pub mod signal;
pub mod stack_trace;
pub(crate) mod stack_walker;
pub(crate) mod system;
pub mod thread;
pub(crate) mod thread_control;

use ch03_runtime::VmBuilder;

use crate::libjvm::{self, Export};

/// Every function that the files of this module declare.
static EXPORTS: &[&[Export]] = &[
    array::EXPORTS,
    assertions::EXPORTS,
    halt::PLAIN_EXPORTS,
    properties::EXPORTS,
    class::EXPORTS,
    class_relatives::EXPORTS,
    constant_pool::EXPORTS,
    library::PLAIN_EXPORTS,
    library::PRINTING,
    loader::EXPORTS,
    module::EXPORTS,
    reflection::EXPORTS,
    security::EXPORTS,
    cds::EXPORTS,
    cds::PLAIN_EXPORTS,
    null_pointer::EXPORTS,
    reference::EXPORTS,
    signal::PLAIN_EXPORTS,
    stack_trace::EXPORTS,
    stack_walker::EXPORTS,
    system::EXPORTS,
    system::PLAIN_EXPORTS,
    thread_control::EXPORTS,
    thread_control::PLAIN_EXPORTS,
];

/// Puts them all in the library that stands in for `libjvm.so`.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    EXPORTS.iter().fold(vm, |vm, exports| libjvm::provide(vm, exports))
}
