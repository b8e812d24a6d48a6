//! `java.lang.foreign.Linker`, from JDK 21: calls between Java and C with no JNI in between.
//!
//! The library knows C's calling convention. It takes structs apart, and tells us the register or
//! the stack slot of every number. HotSpot generates machine code from such a list. We keep the
//! list, and follow it at each call.

mod downcall;
mod upcall;

use ch03_runtime::prelude::*;
pub use upcall::EntryOf;

use crate::jni::abi::{ARGUMENT_REGISTERS, Place, RESULT_REGISTERS};

const STORAGE: &str = "jdk/internal/foreign/abi/VMStorage";
static KIND: KnownField<i8> = KnownField::new(STORAGE, "type");
static INDEX: KnownField<i32> = KnownField::new(STORAGE, "indexOrOffset");

/// Adds the linker's native methods. The library reaches them through method handles, so it is
/// the next chapter that calls this.
pub fn install(vm: VmBuilder, entry_of: EntryOf) -> VmBuilder {
    let vm = upcall::install(downcall::install(vm), entry_of);
    [downcall::ENTRY_POINT, upcall::LINKER, upcall::STUBS]
        .into_iter()
        .fold(vm, |vm, class| vm.native(class, "registerNatives", |_: &mut Thread| Ok(())))
}

/// What one argument of a method handle is for.
#[derive(Clone, Copy)]
enum Role {
    /// It is an argument of the C function.
    Passed(Place),
    /// It is the function's address.
    Function,
    /// It points at room for a struct that is returned in two registers.
    ResultBuffer,
    /// It points at room for `errno`.
    Errno,
    /// It is an offset into the array that came before it.
    Offset,
    /// It counts a variadic call's vector registers, which we always say may be all of them.
    VectorCount,
}

/// Where one call's arguments and results go.
struct Plan {
    arguments: Vec<Role>,
    results: Vec<Place>,
}

impl Plan {
    /// Reads two `VMStorage[]`s.
    fn new(t: &Thread, arguments: Handle, results: Handle) -> Plan {
        let roles = |array, registers: &'static [usize]| {
            t.objects(array).into_iter().map(move |storage| role(t, storage, registers))
        };
        let place = |role| if let Role::Passed(place) = role { Some(place) } else { None };
        Plan {
            arguments: roles(arguments, &ARGUMENT_REGISTERS).collect(),
            results: roles(results, &RESULT_REGISTERS).filter_map(place).collect(),
        }
    }

    /// The two halves of a returned struct, each with the word that it has in the result buffer.
    fn halves(&self) -> Option<[(Place, usize); 2]> {
        let &[first, second] = &self.results[..] else { return None };
        let width = if matches!(first, Place::Vector(_)) { 2 } else { 1 };
        Some([(first, 0), (second, width)])
    }
}

fn role(t: &Thread, storage: Handle, registers: &[usize]) -> Role {
    const GENERAL: i8 = 0;
    const VECTOR: i8 = 1;
    const STACK: i8 = 3;
    const PLACEHOLDER: i8 = 4;
    let Some(storage) = t.get(storage) else { return Role::Offset };
    let index = storage.get(&INDEX) as usize;
    match storage.get(&KIND) {
        GENERAL => match registers.iter().position(|&number| number == index) {
            Some(position) => Role::Passed(Place::General(position)),
            None => Role::VectorCount,
        },
        VECTOR => Role::Passed(Place::Vector(index)),
        STACK => Role::Passed(Place::Stack(index / size_of::<u64>())),
        PLACEHOLDER => [Role::Function, Role::ResultBuffer, Role::Errno][index],
        _ => unreachable!("no layout puts a value in an x87 register"),
    }
}
