//! Chapter 6.

/// The VM so far.
pub fn vm() -> ch03_runtime::VmBuilder {
    ch05_natives::vm()
}
