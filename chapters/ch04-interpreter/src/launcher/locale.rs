//! File names that are not ASCII, on a machine with no locale.
//!
//! The library encodes file names as the locale says. A container often has none, which means
//! ASCII, and then `java` cannot open a program in a folder whose name is Chinese. Where that is
//! about to happen, we choose UTF-8.

use std::env;
use std::ffi::OsStr;

use super::{Launch, Program};

/// Sets the locale if nobody has, and the program could not be found without one.
///
/// # Safety
/// No other thread may be running, as this changes the environment.
pub(super) unsafe fn choose_for(launch: &Launch) {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().any(is_set) {
        return;
    }
    let program: &OsStr = match &launch.program {
        Some(Program::Class(name) | Program::Module(name)) => name,
        Some(Program::Jar(path) | Program::Source(path)) => path.as_ref(),
        None => return,
    };
    let folder = env::current_dir().unwrap_or_default();
    if ![program, &launch.class_path, folder.as_ref()].iter().all(|name| name.is_ascii()) {
        // SAFETY: the caller's promise.
        unsafe { env::set_var("LC_CTYPE", "C.UTF-8") };
    }
}
