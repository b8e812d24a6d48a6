//! Intrinsics for `BigInteger`. Java multiplies 32 bits at a time, for want of a wider product. The
//! processor does 64, and so needs a quarter of the steps.

use ch03_runtime::prelude::*;

use super::bulk::part;
use super::{Table, intrinsics};

/// The first `count` digits of an array, which has the highest first, as 64-bit ones from the lowest.
fn read(array: Ref<'_>, count: i32) -> Option<Vec<u64>> {
    let pairs = part(array.elements::<i32>(), 0, count)?.rchunks(2);
    Some(
        pairs
            .map(|pair| pair.iter().fold(0, |high, it| high << 32 | u64::from(it.get() as u32)))
            .collect(),
    )
}

/// The reverse of [`read`].
fn write<'t>(array: Ref<'t>, count: i32, digits: &[u64]) -> Option<Ref<'t>> {
    let halves = digits.iter().flat_map(|&digit| [digit as i32, (digit >> 32) as i32]);
    let places = part(array.elements::<i32>(), 0, count)?.iter().rev();
    places.zip(halves).for_each(|(place, half)| place.set(half));
    Some(array)
}

/// `sum += number * factor`, where the sum has room for that.
fn add_product(sum: &mut [u64], number: &[u64], factor: u64) {
    let (low, high) = sum.split_at_mut(number.len());
    let mut carry = 0;
    for (place, &digit) in low.iter_mut().zip(number) {
        (*place, carry) = digit.carrying_mul_add(factor, *place, carry);
    }
    for place in high {
        let has_overflowed;
        (*place, has_overflowed) = place.overflowing_add(carry);
        if !has_overflowed {
            break;
        }
        carry = 1;
    }
}

/// The product, with a spare digit on top.
fn multiply(a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut product = vec![0; a.len() + b.len() + 1];
    b.iter().enumerate().for_each(|(index, &digit)| add_product(&mut product[index..], a, digit));
    product
}

/// Montgomery's `a * b / R mod n`: adding the right multiples of `n` makes the low half zero.
fn montgomery<'t>([a, b, n, result]: [Ref<'t>; 4], count: i32, inverse: i64) -> Option<Ref<'t>> {
    let (mut sum, n) = (multiply(&read(a, count)?, &read(b, count)?), read(n, count)?);
    for index in 0..n.len() {
        let factor = sum[index].wrapping_mul(inverse as u64);
        add_product(&mut sum[index..], &n, factor);
    }
    let high = &mut sum[n.len()..];
    while high.iter().rev().ge([0].iter().chain(n.iter().rev())) {
        high.iter_mut().zip(n.iter().chain(&[0])).fold(false, |mut borrow, (place, &digit)| {
            (*place, borrow) = place.borrowing_sub(digit, borrow);
            borrow
        });
    }
    write(result, count, high)
}

pub(super) fn add(table: &mut Table) {
    intrinsics! { table, "java/math/BigInteger";
        "implMultiplyToLen" => |_, x: Ref, m: i32, y: Ref, n: i32, z: Ref| -> Ref {
            write(z, m + n, &multiply(&read(x, m)?, &read(y, n)?))
        }
        "implSquareToLen" => |_, x: Ref, count: i32, z: Ref, room: i32| -> Ref {
            let x = read(x, count).filter(|_| room == 2 * count)?;
            write(z, room, &multiply(&x, &x))
        }
        "implMontgomeryMultiply" => |_, a: Ref, b: Ref, n: Ref, count: i32, inverse: i64, z: Ref| -> Ref {
            montgomery([a, b, n, z], count, inverse)
        }
        "implMontgomerySquare" => |_, a: Ref, n: Ref, count: i32, inverse: i64, z: Ref| -> Ref {
            montgomery([a, a, n, z], count, inverse)
        }
    }
}
