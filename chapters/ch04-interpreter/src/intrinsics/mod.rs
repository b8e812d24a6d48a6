//! Intrinsics: library methods that the VM does itself, without so much as a frame.
//!
//! An intrinsic has only `&Thread`, so it cannot collect, block or throw. When it would have to,
//! it returns `None`, and the method is called in the ordinary way.

mod big;
mod bulk;
mod cipher;
mod core;
mod digest;
mod math;
mod text;
mod unsafe_access;

use std::sync::LazyLock;

pub use bulk::bytes_of;
use ch01_classfile::Kind;
use ch03_runtime::native::MethodTable;
use ch03_runtime::prelude::*;

use crate::threaded::{InSlot, Operands};

/// An intrinsic. It is safe to call if the operands are its method's arguments.
pub type Run = unsafe fn(&Thread, Operands) -> Option<u64>;

/// An intrinsic, with the kinds that it takes and gives.
struct Intrinsic {
    run: Run,
    parameters: &'static [Option<Kind>],
    result: Option<Kind>,
}

type Table = MethodTable<Intrinsic>;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    let numbers = [big::add, cipher::add, digest::add, math::add];
    for add in numbers.into_iter().chain([bulk::add, core::add, text::add, unsafe_access::add]) {
        add(&mut table);
    }
    table
});

/// The intrinsic for a method, if it has one whose types agree with its descriptor.
pub fn find(method: MethodRef) -> Option<Run> {
    let intrinsic = TABLE.get(method)?;
    let agrees = method.argument_kinds().map(Some).eq(intrinsic.parameters.iter().copied())
        && method.signature().return_basic_type().kind() == intrinsic.result;
    let is_wanted = method.is_native() || crate::USE_INTRINSICS.get();
    let is_watched = crate::observer::get().is_some_and(|it| it.watches_calls_of(method.class));
    (agrees && is_wanted && !is_watched).then_some(intrinsic.run)
}

/// A type that an intrinsic can take or give. A null [`Ref`] argument makes it decline.
trait Passed<'t>: Sized {
    const KIND: Option<Kind>;
    /// # Safety
    /// The bits must be a current value of this kind.
    unsafe fn receive(t: &'t Thread, bits: u64) -> Option<Self>;
    fn send(self) -> u64;
}

macro_rules! primitives {
    ($($type:ty),*) => {$(
        impl Passed<'_> for $type {
            const KIND: Option<Kind> = <$type as ch03_runtime::JavaType>::TYPE.kind();

            unsafe fn receive(_: &Thread, bits: u64) -> Option<Self> {
                Some(Self::from_slot(bits))
            }

            fn send(self) -> u64 {
                self.to_slot()
            }
        }
    )*};
}

primitives!(bool, i8, u16, i16, i32, i64, f32, f64);

impl Passed<'_> for () {
    const KIND: Option<Kind> = None;

    unsafe fn receive(_: &Thread, _: u64) -> Option<()> {
        Some(())
    }

    fn send(self) -> u64 {
        0
    }
}

impl<'t> Passed<'t> for Option<Ref<'t>> {
    const KIND: Option<Kind> = Some(Kind::Reference);

    unsafe fn receive(t: &'t Thread, bits: u64) -> Option<Self> {
        // SAFETY: the caller's promise.
        Some(unsafe { Ref::from_bits(t, bits as u32) })
    }

    fn send(self) -> u64 {
        self.map(Ref::oop).to_slot()
    }
}

impl<'t> Passed<'t> for Ref<'t> {
    const KIND: Option<Kind> = Some(Kind::Reference);

    unsafe fn receive(t: &'t Thread, bits: u64) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { Ref::from_bits(t, bits as u32) }
    }

    fn send(self) -> u64 {
        Some(self).send()
    }
}

/// Adds intrinsics for one class. Each is a name, with a descriptor if its types do not tell it
/// from its namesakes, and a closure from the thread and the arguments to an `Option`.
macro_rules! intrinsics {
    ($table:ident, $class:expr; $(
        $signature:expr => |$t:pat_param $(, $name:ident: $type:ty)*| -> $result:ty $body:block
    )*) => {$({
        use $crate::intrinsics::{Intrinsic, Passed};
        unsafe fn run(thread: &Thread, _operands: $crate::threaded::Operands) -> Option<u64> {
            let ($t, mut _index) = (thread, 0);
            $(
                // SAFETY: `find` has checked that this argument is of this kind.
                let $name = unsafe { <$type>::receive(thread, _operands.get(_index)) }?;
                _index += <$type>::KIND.map_or(0, |kind| kind.slots());
            )*
            let result: Option<$result> = $body;
            result.map(Passed::send)
        }
        let (parameters, result) = (&[$(<$type>::KIND),*], <$result>::KIND);
        $table.insert($class, $signature, Intrinsic { run, parameters, result });
    })*};
}
use intrinsics;
