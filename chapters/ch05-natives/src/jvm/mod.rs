//! The `JVM_*` functions: what the JDK's own C libraries ask of the VM, beyond JNI.
//!
//! No specification covers them. They are whatever `libjava.so` and its neighbours import.

use crate::libjvm::Export;

/// Every function that the files of this module declare.
pub(crate) static EXPORTS: &[&[Export]] = &[
    // One line for each list.
];
