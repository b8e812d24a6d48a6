//! Checked access to arrays, and `System.arraycopy`.

use std::sync::atomic::Ordering::Relaxed;
use std::{ptr, slice};

use ch01_classfile::BasicType;

use super::{ARRAY_HEADER_SIZE, Barrier, Primitive, Shared};
use crate::class::Shape;
use crate::{Handle, Ref, Result, Slot, Thread, Value, errors};

impl<'t> Ref<'t> {
    /// The type of its elements and their number, if it is an array.
    #[inline(always)]
    pub fn as_array(self) -> Option<(BasicType, usize)> {
        let Shape::Array(element) = self.class().shape else { return None };
        // SAFETY: it is an array, and a `Ref` is current.
        Some((element, unsafe { self.oop().length() } as usize))
    }

    /// The length of an array.
    #[inline(always)]
    #[track_caller]
    pub fn length(self) -> usize {
        self.as_array().expect("the object is an array").1
    }

    /// The elements of an array of `T`. Those of a `boolean[]` are `i8`s.
    #[inline(always)]
    #[track_caller]
    pub fn elements<T: Primitive>(self) -> &'t [Shared<T>] {
        let (element, length) = self.as_array().expect("the object is an array");
        let booleans = element == BasicType::Boolean && T::TYPE == BasicType::Byte;
        assert!(element == T::TYPE || booleans, "the array holds another type");
        // SAFETY: just checked, and the array stays where it is for `'t`.
        unsafe { slice::from_raw_parts(self.data().cast(), length) }
    }

    #[inline(always)]
    fn data(self) -> *mut u8 {
        (self.oop().address() + ARRAY_HEADER_SIZE) as *mut u8
    }

    /// The type and the offset of one element, which must exist.
    #[inline]
    #[track_caller]
    fn locate(self, index: usize) -> (BasicType, usize) {
        let (element, length) = self.as_array().expect("the object is an array");
        assert!(index < length, "the index is within the array");
        (element, ARRAY_HEADER_SIZE + index * element.size())
    }

    /// Reads an element of any type.
    #[track_caller]
    pub fn element(self, index: usize) -> Value {
        let (element, offset) = self.locate(index);
        // SAFETY: `locate` has checked.
        unsafe { self.load(offset, element, Relaxed) }
    }

    /// Writes an element of any type. An object must [suit](Ref::admits) the array.
    #[track_caller]
    pub fn set_element(self, index: usize, value: impl Into<Value>) {
        let ((element, offset), value) = (self.locate(index), value.into());
        if let Value::Object(object) = value {
            assert!(self.admits(self.thread().get(object)), "the object suits the array");
        }
        // SAFETY: `locate` has checked.
        unsafe { self.store(offset, element, value, Relaxed) }
    }

    /// Whether this array of objects may hold `value`. A `String[]` can be seen as an `Object[]`,
    /// so only a check at run time can tell.
    #[inline(always)]
    pub fn admits(self, value: Option<Ref<'_>>) -> bool {
        let component = self.class().component;
        value.is_none_or(|value| component.is_some_and(|it| value.class().is_subtype_of(it)))
    }

    /// Copies `count` elements into `target`, if that needs no look at each one and no exception.
    #[inline]
    pub fn try_copy(self, from: usize, target: Ref<'_>, to: usize, count: usize) -> Option<()> {
        let ((element, length), (_, room)) = (self.as_array()?, target.as_array()?);
        let fits = count <= length.checked_sub(from)? && count <= room.checked_sub(to)?;
        if !fits || !self.class().is_subtype_of(target.class()) {
            return None;
        }
        let size = element.size();
        // SAFETY: both ranges were just checked. If another thread races with the copy it may
        // see any mixture of old and new numbers, but references are copied whole.
        unsafe {
            let (source, target) = (self.data().add(from * size), target.data().add(to * size));
            if element != BasicType::Reference {
                ptr::copy(source, target, count * size);
            } else if self.thread().barrier() != Barrier::Call {
                if self.thread().barrier() == Barrier::Cards {
                    super::dirty_cards(target.addr()..target.addr() + count * size);
                }
                let slots = |first: *mut u8| slice::from_raw_parts(first.cast::<Slot>(), count);
                let pairs = slots(source).iter().zip(slots(target));
                let copy = |(source, target): (&Slot, &Slot)| target.store(source.load());
                if source < target { pairs.rev().for_each(copy) } else { pairs.for_each(copy) }
            } else {
                return None;
            }
        }
        Some(())
    }

    /// Copies objects one by one, and stops at the first that does not suit `target`.
    fn copy_each(self, from: usize, target: Ref<'_>, to: usize, count: usize) -> bool {
        let backwards = self == target && from < to;
        (0..count).map(|step| if backwards { count - 1 - step } else { step }).all(|index| {
            let (source, place) = (self.locate(from + index).1, target.locate(to + index).1);
            // SAFETY: `locate` has checked the indexes, and the caller that both hold objects.
            unsafe {
                let value = self.load_reference(source, Relaxed);
                target.admits(value).then(|| target.store_reference(place, value, Relaxed))
            }
            .is_some()
        })
    }
}

impl Thread {
    /// A copy of the elements of an array of `T`.
    pub fn to_vec<T: Primitive>(&self, array: Handle) -> Vec<T> {
        self.object(array).elements().iter().map(Shared::get).collect()
    }

    /// A copy of the elements of a `byte[]`.
    pub fn bytes(&self, array: Handle) -> Vec<u8> {
        self.object(array).elements::<i8>().iter().map(|byte| byte.get() as u8).collect()
    }

    /// A local handle to each element of an array of objects.
    pub fn objects(&self, array: Handle) -> Vec<Handle> {
        let array = self.object(array);
        (0..array.length()).map(|index| array.element(index).get()).collect()
    }

    /// `System.arraycopy`.
    pub fn copy_array(
        &mut self,
        (source, from): (Handle, i32),
        (target, to): (Handle, i32),
        count: i32,
    ) -> Result<()> {
        let (source, target) = (self.non_null(source)?, self.non_null(target)?);
        let (source, target) = (self.object(source), self.object(target));
        let (error, message) = match copy_fault(source, from, target, to, count) {
            Some(fault) => fault,
            None => {
                let (from, to, count) = (from as usize, to as usize, count as usize);
                if source.try_copy(from, target, to, count).is_some()
                    || source.copy_each(from, target, to, count)
                {
                    return Ok(());
                }
                (errors::ARRAY_STORE, mismatch(source, target))
            }
        };
        Err(self.throw(error, format!("arraycopy: {message}")))
    }
}

/// Why a copy cannot even begin, in HotSpot's words.
fn copy_fault(
    source: Ref<'_>,
    from: i32,
    target: Ref<'_>,
    to: i32,
    count: i32,
) -> Option<(&'static str, String)> {
    let sides = [("source", source, from), ("destination", target, to)];
    if let Some((side, object, _)) = sides.iter().find(|side| side.1.as_array().is_none()) {
        let message = format!("{side} type {} is not an array", object.class());
        return Some((errors::ARRAY_STORE, message));
    }
    let noun = |array: Ref<'_>| match array.as_array() {
        Some((BasicType::Reference, _)) | None => "object array",
        Some((element, _)) => element.java_name(),
    };
    if noun(source) != noun(target) {
        let (source, target) = (noun(source), noun(target));
        let message = format!("type mismatch: can not copy {source}[] into {target}[]");
        return Some((errors::ARRAY_STORE, message));
    }
    let outside = |what: String, array: Ref<'_>| {
        format!("{what} out of bounds for {}[{}]", noun(array), array.length())
    };
    let end = |start: i32| start as usize + count as usize;
    let message = if let Some((side, array, start)) = sides.iter().find(|side| side.2 < 0) {
        outside(format!("{side} index {start}"), *array)
    } else if count < 0 {
        format!("length {count} is negative")
    } else {
        let (side, array, start) = sides.iter().find(|side| end(side.2) > side.1.length())?;
        outside(format!("last {side} index {}", end(*start)), *array)
    };
    Some((errors::ARRAY_INDEX_OUT_OF_BOUNDS, message))
}

fn mismatch(source: Ref<'_>, target: Ref<'_>) -> String {
    let [from, to] = [source, target].map(|it| it.class().component.expect("both are arrays"));
    if to.is_subtype_of(from) {
        format!(
            "element type mismatch: can not cast one of the elements of {from}[] to the type of \
             the destination array, {to}"
        )
    } else {
        format!("type mismatch: can not copy {from}[] into {to}[]")
    }
}
