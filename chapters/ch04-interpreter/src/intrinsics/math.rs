//! Intrinsics for what a processor or the C library does in one go, and Java in many.

use ch03_runtime::prelude::*;

use super::{Table, intrinsics};

/// C and Java agree on ordinary results, and differ on a few that involve infinity or NaN.
fn finite(result: f64) -> Option<f64> {
    result.is_finite().then_some(result)
}

/// Reducing a huge angle by multiples of π, the C library loses more than the one ulp that Java
/// allows. Such angles are left to the library's own code.
fn modest(angle: f64) -> Option<f64> {
    (angle.abs() < 1e6).then_some(angle)
}

pub(super) fn add(table: &mut Table) {
    intrinsics! { table, "java/lang/Math";
        "sqrt" => |_, x: f64| -> f64 { Some(x.sqrt()) }
        "sin" => |_, x: f64| -> f64 { modest(x).map(f64::sin) }
        "cos" => |_, x: f64| -> f64 { modest(x).map(f64::cos) }
        "tan" => |_, x: f64| -> f64 { modest(x).map(f64::tan) }
        "exp" => |_, x: f64| -> f64 { finite(x.exp()) }
        "log" => |_, x: f64| -> f64 { finite(x.ln()) }
        "log10" => |_, x: f64| -> f64 { finite(x.log10()) }
        "pow" => |_, x: f64, y: f64| -> f64 {
            if y == 2.0 { Some(x * x) } else { finite(finite(x)?.powf(finite(y)?)) }
        }
        "floor" => |_, x: f64| -> f64 { finite(x.floor()) }
        "ceil" => |_, x: f64| -> f64 { finite(x.ceil()) }
        "fma(DDD)D" => |_, a: f64, b: f64, c: f64| -> f64 { finite(a.mul_add(b, c)) }
        "abs(D)D" => |_, x: f64| -> f64 { Some(x.abs()) }
        "multiplyHigh" => |_, a: i64, b: i64| -> i64 {
            Some(((i128::from(a) * i128::from(b)) >> 64) as i64)
        }
    }
    intrinsics! { table, "java/lang/Float";
        "floatToRawIntBits" => |_, x: f32| -> i32 { Some(x.to_bits() as i32) }
        "intBitsToFloat" => |_, bits: i32| -> f32 { Some(f32::from_bits(bits as u32)) }
    }
    intrinsics! { table, "java/lang/Double";
        "doubleToRawLongBits" => |_, x: f64| -> i64 { Some(x.to_bits() as i64) }
        "longBitsToDouble" => |_, bits: i64| -> f64 { Some(f64::from_bits(bits as u64)) }
    }
    macro_rules! bit_counts {
        ($($class:literal: $type:ty),*) => {$(
            intrinsics! { table, $class;
                "bitCount" => |_, x: $type| -> i32 { Some(x.count_ones() as i32) }
                "numberOfLeadingZeros" => |_, x: $type| -> i32 { Some(x.leading_zeros() as i32) }
                "numberOfTrailingZeros" => |_, x: $type| -> i32 { Some(x.trailing_zeros() as i32) }
                "reverseBytes" => |_, x: $type| -> $type { Some(x.swap_bytes()) }
            }
        )*};
    }
    bit_counts!("java/lang/Integer": i32, "java/lang/Long": i64);
}
