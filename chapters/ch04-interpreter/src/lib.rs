//! Chapter 4: running bytecode.

pub mod launcher;
use ch03_runtime::VmBuilder;

/// The VM so far.
pub fn vm() -> VmBuilder {
    ch03_runtime::vm()
}
