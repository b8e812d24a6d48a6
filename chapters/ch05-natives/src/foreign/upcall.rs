//! Upcalls: a C function pointer that calls a method handle.
//!
//! A C function has nothing but its address to say which it is. So each upcall gets a page with a
//! *stub* of machine code on it, which passes its own address to the code that they all share.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use ch03_runtime::prelude::*;
use memmap2::{Mmap, MmapMut};
use parking_lot::Mutex;

use super::{Plan, Role};
use crate::jni::abi::{self, Place, Registers};
use crate::jni::{attach_for_life, with_current};
use crate::jvm::halt::halt;

pub(super) const LINKER: &str = "jdk/internal/foreign/abi/UpcallLinker";
pub(super) const STUBS: &str = "jdk/internal/foreign/abi/UpcallStubs";
const CALL_REGS: &str = "jdk/internal/foreign/abi/UpcallLinker$CallRegs";
static ARGUMENTS: KnownField<Handle> = KnownField::new(CALL_REGS, "argRegs");
static RESULTS: KnownField<Handle> = KnownField::new(CALL_REGS, "retRegs");

/// Finds the static method that does what a method handle does, given the handle first.
pub type EntryOf = fn(Ref<'_>) -> Option<MethodRef>;

struct Upcall {
    plan: Plan,
    /// A global handle to the method handle.
    target: Handle,
    entry_of: EntryOf,
    _stub: Mmap,
}

/// The upcalls whose arenas are open, by the addresses of their stubs.
static UPCALLS: Mutex<BTreeMap<usize, Arc<Upcall>>> = Mutex::new(BTreeMap::new());

pub(super) fn install(vm: VmBuilder, entry_of: EntryOf) -> VmBuilder {
    let make = move |t: &mut Thread, target: Handle, _abi: Handle, places: Handle| {
        // The library turns a zero into `OutOfMemoryError`.
        let Ok(stub) = new_stub() else { return Ok(0) };
        let plan = Plan::new(t, ARGUMENTS.get(t, places), RESULTS.get(t, places));
        let (address, target) = (stub.as_ptr() as usize, t.global(target));
        UPCALLS.lock().insert(address, Arc::new(Upcall { plan, target, entry_of, _stub: stub }));
        Ok(address as i64)
    };
    let free = |t: &mut Thread, address: i64| {
        let upcall = UPCALLS.lock().remove(&(address as usize));
        Ok(upcall.map(|upcall| t.delete(upcall.target)).is_some())
    };
    vm.native(LINKER, "makeUpcallStub", make).native(STUBS, "freeUpcallStub0", free)
}

fn new_stub() -> io::Result<Mmap> {
    let code = abi::receive_with(receive);
    let mut page = MmapMut::map_anon(code.len())?;
    page.copy_from_slice(&code);
    page.make_exec()
}

/// C cannot catch an exception, so one that gets this far ends the program.
extern "C" fn receive(stub: usize, registers: &mut Registers, stack: *const u64) {
    let upcall = UPCALLS.lock().get(&stub).cloned().expect("C called a stub that had been freed");
    assert!(attach_for_life(), "C called Java on a thread that the VM has no room for");
    with_current(|t| {
        if t.scope(|t| upcall.run(t, registers, stack)).is_err() {
            eprint!("Uncaught exception in an upcall: {}", t.describe(t.catch()));
            halt(1);
        }
    });
}

impl Upcall {
    fn run(&self, t: &mut Thread, registers: &mut Registers, stack: *const u64) -> Result<()> {
        let target = t.object(self.target);
        let entry = (self.entry_of)(target).expect("a method handle has an entry");
        let mut values = vec![Value::Object(target.handle())];
        let mut buffer = [0u64; 4];
        for (role, ty) in self.plan.arguments.iter().zip(entry.argument_types().skip(1)) {
            let bits = match *role {
                // SAFETY: the program promises that C passes the arguments which it described.
                Role::Passed(Place::Stack(slot)) => unsafe { stack.add(slot).read() },
                Role::Passed(place) => *registers.at(place),
                _ => buffer.as_mut_ptr() as u64,
            };
            values.push(abi::decode(t, ty, bits));
        }
        t.initialize(entry.class)?;
        let result = t.call(entry, &values)?;
        match (self.plan.halves(), self.plan.results.first()) {
            (Some(halves), _) => {
                halves.into_iter().for_each(|(place, word)| *registers.at(place) = buffer[word]);
            }
            (_, Some(&place)) => *registers.at(place) = result.to_bits(t),
            // A large struct has gone where the first argument said, and that is the result too.
            _ => {}
        }
        Ok(())
    }
}
