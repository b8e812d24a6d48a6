//! Chapter 4: running bytecode.

pub mod launcher;
pub mod access;
pub mod initialize;
pub mod resolve;

use ch03_runtime::VmBuilder;

/// The VM so far.
pub fn vm() -> VmBuilder {
    ch03_runtime::vm()
}
