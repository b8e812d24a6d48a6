//! Chapter 5: native methods, and booting the class library.

use ch03_runtime::VmBuilder;

/// The VM so far.
pub fn vm() -> VmBuilder {
    ch04_interpreter::vm()
}
