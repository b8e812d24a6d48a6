//! Downcalls: a method handle that calls a C function.

use std::io;

use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;

use super::{Plan, Role};
use crate::jni::abi::{self, Arguments};

pub(super) const ENTRY_POINT: &str = "jdk/internal/foreign/abi/NativeEntryPoint";
static DOWNCALL: KnownField<i64> = KnownField::new(ENTRY_POINT, "downcallStubAddress");

/// What a `NativeEntryPoint` holds the address of.
struct Downcall {
    plan: Plan,
    /// Whether the function is *critical*: so brief that a collector may as well wait for it.
    /// Only such a function can be given a pointer into the heap.
    is_critical: bool,
}

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(ENTRY_POINT, "makeDowncallStub", &make as NativeFn)
        .native(ENTRY_POINT, "freeDowncallStub0", free)
        .native("java/lang/invoke/MethodHandle", "linkToNative", &call as NativeFn)
}

fn make(t: &mut Thread, _: MethodRef, values: &[Value]) -> Result<Value> {
    let &[_type, _abi, arguments, results, .., needs_transition] = values else {
        unreachable!("every JDK passes these")
    };
    let plan = Plan::new(t, arguments.get(), results.get());
    let downcall = Box::new(Downcall { plan, is_critical: !needs_transition.get::<bool>() });
    Ok(Value::Long(Box::into_raw(downcall) as i64))
}

fn free(_: &mut Thread, address: i64) -> Result<bool> {
    // SAFETY: the library passes what `make` returned, once, when its entry point has died.
    drop(unsafe { Box::from_raw(address as *mut Downcall) });
    Ok(true)
}

/// `linkToNative`. Its last argument is the `NativeEntryPoint` that explains the others.
fn call(t: &mut Thread, method: MethodRef, values: &[Value]) -> Result<Value> {
    t.check_native_stack()?;
    let (entry_point, values) = values.split_last().expect("there is an entry point");
    // SAFETY: it came from `make`, and our handle keeps its entry point alive.
    let Downcall { plan, is_critical } =
        unsafe { &*(DOWNCALL.get(t, entry_point.get()) as *const Downcall) };

    let (mut arguments, mut function, mut buffer, mut errno) = (Arguments::default(), 0, 0, 0);
    for (index, (role, &value)) in plan.arguments.iter().zip(values).enumerate() {
        let bits = match value {
            Value::Object(array) => {
                let start = t.get(array).map_or(0, |array| array.oop().address() as u64);
                start.wrapping_add(values[index + 1].get::<i64>() as u64)
            }
            number => number.to_bits(t),
        };
        match *role {
            Role::Passed(place) => arguments.put(place, bits),
            Role::Function => function = bits,
            Role::ResultBuffer => buffer = bits,
            Role::Errno => errno = bits,
            Role::Offset | Role::VectorCount => {}
        }
    }

    // SAFETY: the program promises that the function is as it described it. The library has checked
    // that there is room for `errno`, which we must read before anything else can change it.
    let call = || unsafe {
        let results = arguments.call_for_registers(function as *const ());
        if errno != 0 {
            let code = io::Error::last_os_error().raw_os_error().unwrap_or(0);
            (errno as *mut i32).write_unaligned(code);
        }
        results
    };
    let mut results = if *is_critical { call() } else { t.blocking(call) };
    for (place, word) in plan.halves().into_iter().flatten() {
        // SAFETY: the library has made a buffer with room for both halves.
        unsafe { (buffer as *mut u64).add(word).write_unaligned(*results.at(place)) };
    }
    let bits = plan.results.first().map_or(0, |&place| *results.at(place));
    Ok(abi::decode(t, method.signature().return_basic_type(), bits))
}
