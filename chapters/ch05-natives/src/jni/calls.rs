//! Calling Java from C: ninety-three functions, which differ only in how they pick the method,
//! how the arguments are packed, and which type they say that they return.

use ch03_runtime::{Method, prelude::*};
use smallvec::SmallVec;

use super::abi::{self, VaList, Word, variadic};
use super::enter::{serve, serve_value};
use super::objects::AllocObject;
use crate::libjvm::{Export, FromC};

/// Arguments as C packs them: in a `va_list`, or in an array of `jvalue`s.
trait Packed {
    /// Takes the next one.
    ///
    /// # Safety
    /// There must be one, of this type.
    unsafe fn take(&mut self, t: &Thread, ty: BasicType) -> Value;
}

type List = *mut VaList;
type Array = *const u64;

impl Packed for List {
    unsafe fn take(&mut self, t: &Thread, ty: BasicType) -> Value {
        // SAFETY: the caller's promise.
        unsafe { (**self).next(t, ty) }
    }
}

impl Packed for Array {
    unsafe fn take(&mut self, t: &Thread, ty: BasicType) -> Value {
        // SAFETY: the caller's promise.
        let bits = unsafe { self.read() };
        *self = self.wrapping_add(1);
        abi::decode(t, ty, bits)
    }
}

/// The types of a method's parameters, kept so that its descriptor is parsed only once.
struct Parameters(Box<[BasicType]>);

impl Parameters {
    fn of(method: &Method) -> &Parameters {
        let parse = || method.signature().parameters().map(|it| it.basic_type()).collect();
        method.extensions.get_or_init(|| Parameters(parse()))
    }
}

/// [`Thread::invoke`], which picks by the receiver's class, or [`Thread::call`], which does not.
type Dispatch = fn(&mut Thread, MethodRef, &[Value]) -> Result<Value>;

// ANCHOR: call
fn call(
    t: &mut Thread,
    dispatch: Dispatch,
    (receiver, method): (Handle, usize),
    mut packed: impl Packed,
) -> Result<Value> {
    let method = MethodRef::from_c(method);
    let mut values = SmallVec::<Value, 8>::new();
    if !method.is_static() {
        values.push(t.non_null(receiver)?.into());
    }
    for &ty in &Parameters::of(&method).0 {
        // SAFETY: by JNI's contract, C has passed what the descriptor says.
        values.push(unsafe { packed.take(t, ty) });
    }
    dispatch(t, method, &values)
}
// ANCHOR_END: call

/// A static method ignores the "receiver", which is its class, so this serves for those too.
extern "C" fn invoke<P: Packed>(_: *const (), receiver: Handle, method: usize, packed: P) -> Word {
    serve_value(|t| call(t, Thread::invoke, (receiver, method), packed))
}

extern "C" fn nonvirtual<P: Packed>(
    _: *const (),
    receiver: Handle,
    _class: Handle,
    method: usize,
    packed: P,
) -> Word {
    serve_value(|t| call(t, Thread::call, (receiver, method), packed))
}

extern "C" fn new<P: Packed>(_: *const (), class: Handle, constructor: usize, packed: P) -> Handle {
    serve(|t| {
        let object = AllocObject(t, class)?;
        call(t, Thread::call, (object, constructor), packed).map(|_| object)
    })
}

/// Lists each function in its three forms: variadic, with a `va_list` and with an array.
macro_rules! forms {
    ($($name:literal: $function:ident, $named:literal, $register:literal;)*) => {
        &[$(
            Export { name: $name, address: variadic!($function::<List>, $named, $register) },
            Export { name: concat!($name, "V"), address: $function::<List> as *const () },
            Export { name: concat!($name, "A"), address: $function::<Array> as *const () },
        )*]
    };
}

pub(super) static EXPORTS: &[Export] = forms! {
    "Call_Method": invoke, 3, "rcx";
    "CallStatic_Method": invoke, 3, "rcx";
    "CallNonvirtual_Method": nonvirtual, 4, "r8";
    "NewObject": new, 3, "rcx";
};
