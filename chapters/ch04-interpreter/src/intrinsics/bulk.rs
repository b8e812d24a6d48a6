//! Intrinsics that go through a whole array. Rust does that a vector at a time, and Java a byte.

use ch03_runtime::heap::{ARRAY_HEADER_SIZE, Primitive};
use ch03_runtime::prelude::*;

use super::{Table, intrinsics};

/// The elements of an array of numbers, as bytes.
#[inline]
pub fn bytes_of<'t>(array: Ref<'t>) -> Option<&'t [u8]> {
    let (element, length) = array.as_array().filter(|it| it.0 != BasicType::Reference)?;
    let first = (array.oop().address() + ARRAY_HEADER_SIZE) as *const u8;
    // SAFETY: the array stays where it is for `'t`. A program that changes it meanwhile gets some
    // mixture of old and new bytes, as it would from `arraycopy`, and no address depends on them.
    Some(unsafe { std::slice::from_raw_parts(first, length * element.size()) })
}

/// `count` things from `from` on, if there are so many.
#[inline]
pub(super) fn part<T>(all: &[T], from: i32, count: i32) -> Option<&[T]> {
    all.get(usize::try_from(from).ok()?..)?.get(..usize::try_from(count).ok()?)
}

/// How many bytes are the same in both, from the start.
#[inline]
pub(super) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0);
    let done = 32 * blocks.take_while(|(a, b)| a == b).count();
    done + a[done..].iter().zip(&b[done..]).take_while(|(a, b)| a == b).count()
}

/// Gives the first element the value, and then keeps doubling the part that has it.
fn fill<T: Primitive>(array: Ref<'_>, value: T) -> Option<()> {
    let elements = array.elements::<T>();
    let mut done = elements.iter().take(32).map(|element| element.set(value)).count();
    while done < elements.len() {
        array.try_copy(0, array, done, done.min(elements.len() - done))?;
        done *= 2;
    }
    Some(())
}

/// The index of the first of `count` elements that differs, or -1. Each takes `1 << scale` bytes.
fn mismatch(places: [(Ref<'_>, i64); 2], count: i32, scale: i32) -> Option<i32> {
    let [a, b] = places.map(|(array, offset)| {
        let from = usize::try_from(offset).ok()?.checked_sub(ARRAY_HEADER_SIZE)?;
        bytes_of(array)?.get(from..)?.get(..usize::try_from(count).ok()? << scale)
    });
    let index = (common_prefix(a?, b?) >> scale) as i32;
    Some(if index == count { -1 } else { index })
}

pub(super) fn add(table: &mut Table) {
    macro_rules! fills {
        ($($descriptor:literal: $type:ty),*) => {$(
            intrinsics! { table, "java/util/Arrays";
                concat!("fill", $descriptor) => |_, array: Ref, value: $type| -> () { fill(array, value) }
            }
        )*};
    }
    fills!("([ZZ)V": i8, "([BB)V": i8, "([CC)V": u16, "([II)V": i32, "([JJ)V": i64, "([DD)V": f64);
    intrinsics! { table, "jdk/internal/util/ArraysSupport";
        "vectorizedMismatch" => |_, a: Ref, i: i64, b: Ref, j: i64, count: i32, scale: i32| -> i32 {
            mismatch([(a, i), (b, j)], count, scale)
        }
    }
}
