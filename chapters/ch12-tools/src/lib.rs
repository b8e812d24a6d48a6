//! Chapter 12: looking into a VM from outside.

use ch03_runtime::VmBuilder;

/// The VM so far.
pub fn vm() -> VmBuilder {
    ch11_jit::vm()
}
