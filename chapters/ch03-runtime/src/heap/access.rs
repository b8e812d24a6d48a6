//! Reading and writing objects. Every reference that goes into the heap passes through here,
//! which is what lets a collector install a *barrier*.
//!
//! Java programs may race on a field, and a race in Rust is undefined unless the accesses are
//! atomic. So they all are. A relaxed atomic load or store is an ordinary `mov`.

use std::cell::UnsafeCell;
use std::fmt;
use std::sync::atomic::Ordering::{self, Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use ch01_classfile::{Access, BasicType};

use super::MarkWord;
use crate::order::{PLAIN, UPDATE};
use crate::{ClassRef, FieldRef, JavaType, Oop, Slot, Thread, Value};

/// A Rust type with the size and meaning of a Java primitive. A `boolean` is read as `i8`.
pub trait Primitive: JavaType + Default {
    /// Reads one atomically.
    fn load(place: &Shared<Self>, order: Ordering) -> Self;
    /// Writes one atomically.
    fn store(place: &Shared<Self>, value: Self, order: Ordering);
}

/// A primitive field or element, which other threads may be using too.
#[repr(transparent)]
pub struct Shared<T>(UnsafeCell<T>);

impl<T: Primitive> Shared<T> {
    /// Reads it, with no ordering.
    #[inline(always)]
    pub fn get(&self) -> T {
        T::load(self, PLAIN.load)
    }

    /// Writes it, with no ordering.
    #[inline(always)]
    pub fn set(&self, value: T) {
        T::store(self, value, PLAIN.store);
    }
}

macro_rules! primitives {
    ($($type:ty: $atomic:ty, $bits:ty;)*) => {$(
        impl Primitive for $type {
            #[inline(always)]
            // ANCHOR: load
            fn load(place: &Shared<Self>, order: Ordering) -> Self {
                // SAFETY: the atomic has the place's size and alignment, and all access is atomic.
                let bits = unsafe { <$atomic>::from_ptr(place.0.get().cast()) }.load(order);
                Self::from_ne_bytes(bits.to_ne_bytes())
            }
            // ANCHOR_END: load

            #[inline(always)]
            fn store(place: &Shared<Self>, value: Self, order: Ordering) {
                let bits = <$bits>::from_ne_bytes(value.to_ne_bytes());
                // SAFETY: as for `load`.
                unsafe { <$atomic>::from_ptr(place.0.get().cast()) }.store(bits, order);
            }
        }
    )*};
}

primitives! {
    i8: AtomicU8, u8;
    u16: AtomicU16, u16;
    i16: AtomicU16, u16;
    i32: AtomicU32, u32;
    f32: AtomicU32, u32;
    i64: AtomicU64, u64;
    f64: AtomicU64, u64;
}

// ANCHOR: ref
/// An object, for as long as it cannot move.
///
/// It borrows its thread. Whatever could reach a safepoint needs the thread mutably, so the
/// compiler rejects any use of a `Ref` across one.
#[derive(Clone, Copy)]
pub struct Ref<'t> {
    oop: Oop,
    thread: &'t Thread,
}
// ANCHOR_END: ref

impl<'t> Ref<'t> {
    /// The object with these bits, or `None` for null.
    ///
    /// # Safety
    /// The bits must be zero or a current [`Oop`].
    #[inline(always)]
    pub unsafe fn from_bits(thread: &'t Thread, bits: u32) -> Option<Ref<'t>> {
        Oop::decode(bits).map(|oop| Ref { oop, thread })
    }

    /// The raw pointer.
    #[inline(always)]
    pub fn oop(self) -> Oop {
        self.oop
    }

    /// The thread that is looking at it.
    #[inline(always)]
    pub fn thread(self) -> &'t Thread {
        self.thread
    }

    /// Its class.
    #[inline(always)]
    pub fn class(self) -> ClassRef {
        // SAFETY: a `Ref` is current.
        unsafe { self.oop.class() }
    }

    /// Its size in bytes.
    #[inline]
    pub fn size(self) -> usize {
        // SAFETY: a `Ref` is current.
        unsafe { self.oop.size() }
    }

    /// Its mark word.
    #[inline]
    pub fn mark(self) -> MarkWord {
        // SAFETY: a `Ref` is current.
        MarkWord(unsafe { self.oop.mark() }.load(Ordering::Acquire))
    }

    /// Changes its mark word from `old` to `new`, unless another thread has got there first.
    ///
    /// # Safety
    /// The lock bits of `new` must mean what the installed locks take them to mean.
    #[inline]
    pub unsafe fn replace_mark(self, old: MarkWord, new: MarkWord) -> bool {
        // SAFETY: a `Ref` is current.
        unsafe { self.oop.mark() }.compare_exchange(old.0, new.0, SeqCst, Relaxed).is_ok()
    }

    /// `System.identityHashCode`. An address would change when the object moved, so the hash is
    /// a random number, chosen at the first request and kept in the mark word.
    #[inline]
    // ANCHOR: hash
    pub fn identity_hash(self) -> i32 {
        loop {
            let mark = self.mark();
            if mark.hash() != 0 {
                return mark.hash() as i32;
            }
            // SAFETY: the lock bits stay as they are.
            unsafe { self.replace_mark(mark, mark.with_hash(self.thread.next_random())) };
        }
    }
    // ANCHOR_END: hash

    /// Reads the reference at `offset`. A load barrier would go here.
    ///
    /// # Safety
    /// The object must hold a reference there.
    #[inline(always)]
    pub unsafe fn load_reference(self, offset: usize, order: Ordering) -> Option<Ref<'t>> {
        // SAFETY: the caller's promise, and the collector keeps slots current.
        unsafe { Ref::from_bits(self.thread, self.oop.part::<Slot>(offset).0.load(order)) }
    }

    /// Writes the reference at `offset`.
    ///
    /// # Safety
    /// The object must hold a reference there, of a type that admits `value`.
    #[inline(always)]
    pub unsafe fn store_reference(self, offset: usize, value: Option<Ref<'_>>, order: Ordering) {
        // SAFETY: the caller's promise.
        let slot = unsafe { self.slot_for_store(offset, value) };
        slot.0.store(Oop::encode(value.map(Ref::oop)), order);
    }

    /// Writes the reference at `offset` if it is `expected`. Returns what it was.
    ///
    /// # Safety
    /// As for [`Ref::store_reference`].
    #[inline]
    pub unsafe fn compare_exchange_reference(
        self,
        offset: usize,
        expected: Option<Ref<'_>>,
        value: Option<Ref<'_>>,
    ) -> Option<Ref<'t>> {
        let [old, new] = [expected, value].map(|object| Oop::encode(object.map(Ref::oop)));
        // SAFETY: the caller's promise, and the collector keeps slots current.
        unsafe {
            let slot = self.slot_for_store(offset, value);
            let (Ok(found) | Err(found)) = slot.0.compare_exchange(old, new, UPDATE, UPDATE);
            Ref::from_bits(self.thread, found)
        }
    }

    /// Finds a slot and runs the write barrier. The object must hold a reference at `offset`.
    #[inline(always)]
    unsafe fn slot_for_store(self, offset: usize, value: Option<Ref<'_>>) -> &'t Slot {
        // SAFETY: the caller's promise.
        let slot = unsafe { self.oop.part(offset) };
        self.before_store(slot, value.map(Ref::oop));
        slot
    }

    /// Reads a value of any type.
    ///
    /// # Safety
    /// The object must hold a `ty` at `offset`.
    #[inline]
    pub unsafe fn load(self, offset: usize, ty: BasicType, order: Ordering) -> Value {
        // SAFETY: the caller's promise.
        unsafe {
            let bits = match ty.size() {
                1 => i8::load(self.oop.part(offset), order) as u64,
                2 => u16::load(self.oop.part(offset), order).into(),
                _ if ty == BasicType::Reference => {
                    // Reflection can read the weak field of a `Reference` this way.
                    return self.load_reference(offset, order).map(Ref::keep_alive).into();
                }
                4 => i32::load(self.oop.part(offset), order) as u64,
                _ => i64::load(self.oop.part(offset), order) as u64,
            };
            Value::from_bits(self.thread, ty, bits)
        }
    }

    /// Writes a value of any type.
    ///
    /// # Safety
    /// The object must hold a `ty` at `offset`.
    #[inline]
    pub unsafe fn store(self, offset: usize, ty: BasicType, value: Value, order: Ordering) {
        assert_eq!(value.kind(), ty.kind(), "the value does not suit the field");
        let bits = value.to_bits(self.thread);
        // SAFETY: the caller's promise.
        unsafe {
            match ty {
                BasicType::Reference => {
                    self.store_reference(offset, self.thread.get(value.get()), order);
                }
                BasicType::Boolean => i8::store(self.oop.part(offset), bits as i8 & 1, order),
                _ if ty.size() == 1 => i8::store(self.oop.part(offset), bits as i8, order),
                _ if ty.size() == 2 => u16::store(self.oop.part(offset), bits as u16, order),
                _ if ty.size() == 4 => i32::store(self.oop.part(offset), bits as i32, order),
                _ => i64::store(self.oop.part(offset), bits as i64, order),
            }
        }
    }

    /// Reads a field. A static field is in its class's mirror.
    #[track_caller]
    pub fn field(self, field: FieldRef) -> Value {
        self.check_holds(field);
        // SAFETY: just checked.
        unsafe { self.load(field.offset as usize, field.ty, field.mode().load) }
    }

    /// Writes a field. As in JNI, the class of an object that is stored is taken on trust.
    #[track_caller]
    pub fn set_field(self, field: FieldRef, value: impl Into<Value>) {
        self.check_holds(field);
        // SAFETY: just checked.
        unsafe { self.store(field.offset as usize, field.ty, value.into(), field.mode().store) }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn check_holds(self, field: FieldRef) {
        let holds = if field.access.contains(Access::STATIC) {
            self.mirrored() == Some(field.class)
        } else {
            self.class().is_subtype_of(field.class)
        };
        assert!(holds, "a {} has no field {field}", self.class());
    }
}

impl PartialEq for Ref<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.oop == other.oop
    }
}

impl fmt::Debug for Ref<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:#x}", self.class(), self.oop.address())
    }
}
