//! Standing in for `libjvm.so`.
//!
//! The JDK's C libraries were linked against HotSpot, and will not load unless a library of that
//! name defines everything that they import. So we write one, in memory, as the VM starts.

#[macro_use]
mod export;
mod dl;
mod elf;

use std::io;
use std::path::Path;

use ch03_runtime::{Thread, Vm, VmBuilder, errors};
pub use dl::Library;
use elf::Target;
pub use export::{Export, FromC, IntoC};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::jni::abi::{self, Word};

/// What `libjava.so` imports on some JDK, and this chapter does not export. [`open`] would find
/// these out for itself, at the price of a failed load for each.
const UNDEFINED: &str = include_str!("undefined.txt");

/// The functions that go in the library. A later one hides an earlier one of the same name.
#[derive(Default)]
struct Exports(RwLock<Vec<&'static Export>>);

/// Adds functions to the library. Later chapters use this too, with their own `exports!`.
pub fn provide(vm: VmBuilder, exports: &'static [Export]) -> VmBuilder {
    vm.extensions.get_or_default::<Exports>().0.write().extend(exports);
    vm
}

/// Whether an address is that of a function of ours, rather than of C code.
pub(crate) fn is_exported(vm: &Vm, address: *const ()) -> bool {
    vm.extensions.get_or_default::<Exports>().0.read().iter().any(|it| it.address == address)
}

// ANCHOR: install
/// Writes the library and loads it.
pub(crate) fn install(vm: &Vm) -> io::Result<Library> {
    let exports = vm.extensions.get_or_default::<Exports>().0.read();
    let stubs = UNDEFINED.split_whitespace().map(|name| (name, stub(name)));
    let defined = exports.iter().map(|it| (it.name, Target::Address(it.address)));
    let symbols: FxHashMap<_, _> = stubs.chain(defined).collect();
    Library::from_bytes(&elf::write(&Vec::from_iter(symbols)))
}
// ANCHOR_END: install

/// Loads a native library. If it imports a `JVM_*` function that we have never heard of, as an
/// update to the JDK may, that function gets a stub, and only a call to it will fail.
pub fn open(path: &Path) -> Result<Library, String> {
    let mut stubbed = String::new();
    loop {
        let complaint = match Library::open(path, libc::RTLD_LAZY) {
            Ok(library) => return Ok(library),
            Err(complaint) => complaint,
        };
        let missing = complaint.split_once("undefined symbol: ").map_or("", |(_, rest)| rest);
        let missing = missing.split(',').next().unwrap_or_default();
        if !matches!(missing.get(..4), Some("JVM_" | "jio_")) || missing == stubbed {
            return Err(complaint);
        }
        stubbed = missing.into();
        let symbol = (missing, stub(stubbed.clone().leak()));
        Library::from_bytes(&elf::write(&[symbol])).map_err(|error| error.to_string())?;
    }
}

/// Code that does nothing but say what it was meant to be.
fn stub(name: &'static str) -> Target {
    extern "C" fn complain(name: *const u8, length: usize) -> Word {
        // SAFETY: these are the two halves of the string that `stub` was given.
        let name = unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(name, length)) };
        let message = format!("Siphon does not implement {name}");
        assert!(!Thread::current().is_null(), "{message}");
        crate::jni::serve(|t| Err(t.throw(errors::UNSUPPORTED_OPERATION, message)))
    }
    Target::Code(abi::jump_with(complain as *const (), [name.as_ptr() as usize, name.len()]))
}
