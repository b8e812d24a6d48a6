//! The `JVM_*` functions: what the JDK's own C libraries ask of the VM, beyond JNI.
//!
//! No specification covers them. They are whatever `libjava.so` and its neighbours import.

mod array;
pub(crate) mod class;
mod class_relatives;
mod constant_pool;
mod loader;
mod module;
pub(crate) mod reflection;
pub(crate) mod security;
mod cds;
pub(crate) mod null_pointer;
pub(crate) mod reference;
pub mod resolved_method;
pub(crate) mod signal;
pub mod stack_trace;
pub(crate) mod stack_walker;
pub(crate) mod system;
pub mod thread;
pub(crate) mod thread_control;

use crate::libjvm::Export;

/// Every function that the files of this module declare.
pub(crate) static EXPORTS: &[&[Export]] = &[
    // One line for each list.
    array::EXPORTS,
    class::EXPORTS,
    class_relatives::EXPORTS,
    constant_pool::EXPORTS,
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
