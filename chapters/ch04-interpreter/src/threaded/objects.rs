//! Handlers that touch the heap: fields, arrays, allocation, casts and locks.

use std::sync::atomic::Ordering;

use ch03_runtime::class::Shape;
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, Primitive};
use ch03_runtime::order::{PLAIN, of_field};
use ch03_runtime::prelude::*;
use ch03_runtime::{Class, Meta, Oop, Root};

use super::control::advance;
use super::machine::{Exit, Handler, InSlot, Machine, handlers};
use super::quicken::unresolved;
use crate::form::Reg;

/// A type that a field or an element can have. Floats go as the integers of the same size.
pub(super) trait Stored: InSlot {
    const SIZE: usize = size_of::<Self>();
    /// Reads one. By the contract, the object has one at `offset`.
    fn load(object: Ref<'_>, offset: usize, order: Ordering) -> Self;
    /// Writes one. By the contract, the object has a place for it at `offset`.
    fn store(self, object: Ref<'_>, offset: usize, order: Ordering);
}

impl<T: Primitive + InSlot> Stored for T {
    #[inline(always)]
    fn load(object: Ref<'_>, offset: usize, order: Ordering) -> T {
        // SAFETY: the contract.
        Primitive::load(unsafe { object.oop().part(offset) }, order)
    }

    #[inline(always)]
    fn store(self, object: Ref<'_>, offset: usize, order: Ordering) {
        // SAFETY: the contract.
        Primitive::store(unsafe { object.oop().part(offset) }, self, order);
    }
}

/// A `boolean`, of which only the lowest bit may be stored.
#[derive(Clone, Copy)]
pub(super) struct Boolean(i8);

/// A reference.
#[derive(Clone, Copy)]
pub(super) struct Object(u32);

macro_rules! wrappers_in_slots {
    ($($type:ident: $mask:expr),*) => {$(
        impl InSlot for $type {
            #[inline(always)]
            fn from_slot(bits: u64) -> Self {
                $type((bits & $mask) as _)
            }

            #[inline(always)]
            fn to_slot(self) -> u64 {
                self.0 as u64
            }
        }
    )*};
}

wrappers_in_slots!(Boolean: 1, Object: u64::MAX);

impl Stored for Boolean {
    #[inline(always)]
    fn load(object: Ref<'_>, offset: usize, order: Ordering) -> Self {
        Boolean(Stored::load(object, offset, order))
    }

    #[inline(always)]
    fn store(self, object: Ref<'_>, offset: usize, order: Ordering) {
        Stored::store(self.0, object, offset, order);
    }
}

impl Stored for Object {
    #[inline(always)]
    fn load(object: Ref<'_>, offset: usize, order: Ordering) -> Self {
        // SAFETY: the contract.
        Object(Oop::encode(unsafe { object.load_reference(offset, order) }.map(Ref::oop)))
    }

    #[inline(always)]
    fn store(self, object: Ref<'_>, offset: usize, order: Ordering) {
        // SAFETY: the contract, by which the value came from a slot that holds a reference.
        unsafe { object.store_reference(offset, Ref::from_bits(object.thread(), self.0), order) }
    }
}

/// Names the [`Stored`] type for a [`BasicType`], for `$body` to pick a handler with.
macro_rules! stored_as {
    ($name:ident = $ty:expr => $body:expr) => {
        stored_as!($name = $ty => $body;
            Boolean => $crate::threaded::objects::Boolean, Byte => i8, Char => u16, Short => i16,
            Int | Float | Void => i32, Long | Double => i64,
            Reference => $crate::threaded::objects::Object)
    };
    ($name:ident = $ty:expr => $body:expr; $($($case:ident)|+ => $type:ty),*) => {
        match $ty {$(
            $(ch01_classfile::BasicType::$case)|+ => {
                type $name = $type;
                $body
            }
        )*}
    };
}
pub(super) use stored_as;

/// Where a static field is.
pub(super) struct Static {
    pub(super) mirror: Root,
    pub(super) offset: u32,
}

impl Machine {
    /// The mirror and the offset that the [`Static`] at `c` names.
    #[inline(always)]
    fn static_field<'t>(self) -> (Ref<'t>, usize) {
        let field = self.pointer::<Static>();
        // SAFETY: the root of a mirror is never null.
        (unsafe { field.mirror.get(self.thread()).unwrap_unchecked() }, field.offset as usize)
    }

    /// Gives `access` the array in `b` and the offset of element `c`, if there is one.
    #[inline(always)]
    fn with_element<T: Stored, const IMMEDIATE: bool>(
        self,
        access: impl FnOnce(Ref<'_>, usize) -> Exit,
    ) -> Exit {
        let Some(array) = self.object(self.b()) else { return self.hand_to(null_pointer) };
        // A negative index turns into a huge one, so one comparison checks both ends.
        let index = self.operand::<i32, IMMEDIATE>() as u32;
        // SAFETY: by the contract it is an array.
        if index >= unsafe { array.oop().length() } {
            return self.hand_to(out_of_bounds::<IMMEDIATE>);
        }
        access(array, ARRAY_HEADER_SIZE + index as usize * T::SIZE)
    }

    /// Finishes an instruction from a slow path, with this result in slot `a`.
    pub(super) fn deliver(self, t: &Thread, result: impl Into<Value>) -> Handler {
        self.set(self.a(), result.into().to_bits(t));
        advance
    }
}

handlers! {
    #[cold]
    fn null_pointer(m) {
        m.slowly(|t, _| Err(t.throw_plain(errors::NULL_POINTER)))
    }

    // ANCHOR: fields
    /// `a` = the field of `b` at offset `c`.
    fn get_field<T: Stored, const VOLATILE: bool>(m) {
        let Some(object) = m.object(m.b()) else { return m.hand_to(null_pointer) };
        m.finish(T::load(object, m.c() as usize, of_field(VOLATILE).load))
    }

    /// The field of `b` at offset `c` = `a`.
    fn put_field<T: Stored, const VOLATILE: bool>(m) {
        let Some(object) = m.object(m.b()) else { return m.hand_to(null_pointer) };
        m.get::<T>(m.a()).store(object, m.c() as usize, of_field(VOLATILE).store);
        m.next()
    }
    // ANCHOR_END: fields

    /// Like [`get_field`], for the weak field of a `java.lang.ref.Reference`.
    fn get_referent(m) {
        let Some(reference) = m.object(m.b()) else { return m.hand_to(null_pointer) };
        // SAFETY: the contract.
        let referent = unsafe { reference.load_reference(m.c() as usize, PLAIN.load) };
        m.finish(referent.map(|object| object.keep_alive().oop()))
    }

    /// `a` = the [`Static`] at `c`.
    fn get_static<T: Stored, const VOLATILE: bool>(m) {
        let (mirror, offset) = m.static_field();
        m.finish(T::load(mirror, offset, of_field(VOLATILE).load))
    }

    /// The [`Static`] at `c` = `a`.
    fn put_static<T: Stored, const VOLATILE: bool>(m) {
        let (mirror, offset) = m.static_field();
        m.get::<T>(m.a()).store(mirror, offset, of_field(VOLATILE).store);
        m.next()
    }

    /// `a` = the object in the root at `c`.
    fn load_root(m) {
        let root: Root = m.pointer();
        m.finish(root.load())
    }

    /// `a = b.length`
    fn array_length(m) {
        let Some(array) = m.object(m.b()) else { return m.hand_to(null_pointer) };
        // SAFETY: by the contract it is an array.
        m.finish(unsafe { array.oop().length() } as i32)
    }

    /// `a = b[c]`
    fn array_load<T: Stored, const IMMEDIATE: bool>(m) {
        m.with_element::<T, IMMEDIATE>(|array, at| m.finish(T::load(array, at, PLAIN.load)))
    }

    /// `b[c] = a`
    fn array_store<T: Stored, const IMMEDIATE: bool>(m) {
        m.with_element::<T, IMMEDIATE>(|array, at| {
            m.get::<T>(m.a()).store(array, at, PLAIN.store);
            m.next()
        })
    }

    /// `b[c] = a`, where one opcode serves both `byte[]` and `boolean[]`.
    fn byte_store<const IMMEDIATE: bool>(m) {
        m.with_element::<i8, IMMEDIATE>(|array, at| {
            let mask = if array.class().shape == Shape::Array(BasicType::Boolean) { 1 } else { -1 };
            Stored::store(m.get::<i8>(m.a()) & mask, array, at, PLAIN.store);
            m.next()
        })
    }

    // ANCHOR: element
    /// `b[c] = a`, if the array is of a class that can hold the object.
    fn object_store<const IMMEDIATE: bool>(m) {
        m.with_element::<Object, IMMEDIATE>(|array, at| {
            if !array.admits(m.object(m.a())) {
                return m.hand_to(wrong_element);
            }
            m.get::<Object>(m.a()).store(array, at, PLAIN.store);
            m.next()
        })
    }
    // ANCHOR_END: element

    #[cold]
    fn wrong_element(m) {
        m.slowly(|t, m| Err(t.throw(errors::ARRAY_STORE, class_in(m, m.a()))))
    }

    #[cold]
    fn out_of_bounds<const IMMEDIATE: bool>(m) {
        m.slowly(|t, m| {
            let index = m.operand::<i32, IMMEDIATE>();
            let length = m.object(m.b()).map_or(0, Ref::length);
            let message = format!("Index {index} out of bounds for length {length}");
            Err(t.throw(errors::ARRAY_INDEX_OUT_OF_BOUNDS, message))
        })
    }

    // ANCHOR: new
    /// `a` = a new instance of the class at `c`.
    fn new_object(m) {
        // SAFETY: by the contract the class is an ordinary one.
        match unsafe { m.thread().tlab.instance(m.pointer()) } {
            None => m.hand_to(unresolved),
            object => m.finish(object),
        }
    }
    // ANCHOR_END: new

    /// `a` = a new array of the class at `c`, of length `b`. No buffer has room for a negative one.
    fn new_array(m) {
        match m.thread().tlab.array(m.pointer(), m.get::<i32>(m.b()) as u32) {
            None => m.hand_to(unresolved),
            array => m.finish(array),
        }
    }

    /// Throws unless `b` is null or of the class at `c`.
    fn check_cast(m) {
        let fits = |object: Ref| object.class().is_surely_subtype_of(m.pointer());
        if m.object(m.b()).is_none_or(fits) { m.next() } else { m.hand_to(check_cast_by_search) }
    }

    fn check_cast_by_search(m) {
        if class_in(m, m.b()).is_subtype_of(m.pointer()) {
            return m.next();
        }
        m.slowly(|t, m| {
            let (actual, wanted) = (class_in(m, m.b()), m.pointer::<Class>());
            let places = t.whereabouts(actual, wanted);
            let message = format!("class {actual} cannot be cast to class {wanted} ({places})");
            Err(t.throw(errors::CLASS_CAST, message))
        })
    }

    /// `a = b instanceof` the class at `c`.
    fn instance_of(m) {
        m.finish(m.object(m.b()).is_some_and(|object| object.class().is_subtype_of(m.pointer())))
    }

    /// Locks `a`.
    fn monitor_enter(m) {
        let Some(object) = m.object(m.a()) else { return m.hand_to(null_pointer) };
        if m.thread().vm.locks.try_enter(object) {
            return m.next();
        }
        m.slowly(|t, m| {
            t.vm.locks.enter(t, m.object(m.a()).into());
            Ok(advance)
        })
    }

    /// Unlocks `a`.
    fn monitor_exit(m) {
        let Some(object) = m.object(m.a()) else { return m.hand_to(null_pointer) };
        if m.thread().vm.locks.exit(object) {
            return m.next();
        }
        m.slowly(|t, _| Err(t.throw(errors::ILLEGAL_MONITOR_STATE, "current thread is not owner")))
    }
}

/// The class of the object in a slot that has been found not to be null.
#[inline(always)]
fn class_in(m: Machine, slot: Reg) -> Meta<Class> {
    m.object(slot).expect("null has been ruled out").class()
}
