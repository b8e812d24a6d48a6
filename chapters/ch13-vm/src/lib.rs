//! Chapter 13: the finished VM.
//!
//! There is nothing to add here. Each chapter has put its own part into the builder that it got
//! from the one before, so the last builder holds them all.

use ch03_runtime::VmBuilder;

// ANCHOR: vm
/// The whole VM, ready to be given options and started.
pub fn vm() -> VmBuilder {
    ch12_tools::vm()
}
// ANCHOR_END: vm
