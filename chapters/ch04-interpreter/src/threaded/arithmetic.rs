//! Handlers that compute. Each is written once and compiled for every type and operator, so that
//! none has anything left to decide when it runs.

use ch01_classfile::Kind;
use ch01_classfile::instruction::Operator;
use ch03_runtime::prelude::*;

use super::machine::{InSlot, handlers};

/// One of Java's four types of number.
pub(super) trait Number: InSlot + PartialOrd {
    /// The result of an operator, or `None` for an integer division by zero.
    fn apply(self, operator: Operator, right: Self) -> Option<Self>;
    fn negate(self) -> Self;
    /// The bits of this number as another type. Rust's `as` saturates and rounds as Java's does.
    fn convert(self, to: BasicType) -> u64;
}

macro_rules! numbers {
    ($($type:ty: $negate:expr, |$left:ident, $right:ident| { $($operator:ident => $result:expr,)* })*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn apply(self, operator: Operator, $right: Self) -> Option<Self> {
                let $left = self;
                match operator {
                    $(Operator::$operator => Some($result),)*
                    #[allow(unreachable_patterns, reason = "integers have every operator")]
                    _ => None,
                }
            }

            #[inline(always)]
            fn negate(self) -> Self {
                $negate(self)
            }

            #[inline(always)]
            fn convert(self, to: BasicType) -> u64 {
                match to {
                    BasicType::Byte => (self as i8).to_slot(),
                    BasicType::Char => (self as u16).to_slot(),
                    BasicType::Short => (self as i16).to_slot(),
                    BasicType::Long => (self as i64).to_slot(),
                    BasicType::Float => (self as f32).to_slot(),
                    BasicType::Double => (self as f64).to_slot(),
                    _ => (self as i32).to_slot(),
                }
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty, $unsigned:ty;)*) => {$(
        numbers! {
            $type: <$type>::wrapping_neg, |left, right| {
                Add => left.wrapping_add(right),
                Sub => left.wrapping_sub(right),
                Mul => left.wrapping_mul(right),
                Div => (right != 0).then(|| left.wrapping_div(right))?,
                Rem => (right != 0).then(|| left.wrapping_rem(right))?,
                Shl => left.wrapping_shl(right as u32),
                Shr => left.wrapping_shr(right as u32),
                Ushr => (left as $unsigned).wrapping_shr(right as u32) as $type,
                And => left & right,
                Or => left | right,
                Xor => left ^ right,
            }
        }
    )*};
}

macro_rules! floats {
    ($($type:ty),*) => {$(
        numbers! {
            $type: std::ops::Neg::neg, |left, right| {
                Add => left + right,
                Sub => left - right,
                Mul => left * right,
                Div => left / right,
                Rem => left % right,
            }
        }
    )*};
}

integers! { i32, u32; i64, u64; }
floats!(f32, f64);

/// A constant parameter cannot be an enum, so handlers take an index into one of these.
const OPERATORS: [Operator; 11] = {
    use Operator::*;
    [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor]
};
const TYPES: [BasicType; 8] = {
    use BasicType::*;
    [Boolean, Byte, Char, Short, Int, Float, Long, Double]
};

/// The same arithmetic on the bits of slots, for a compiler that finds its operands are constant.
pub mod evaluate {
    use std::cmp::Ordering;

    use super::super::encode::number;
    use super::{BasicType, InSlot, Kind, Number, Operator};

    /// `left operator right`, unless that is an integer division by zero.
    pub fn binary(operator: Operator, kind: Kind, left: u64, right: u64) -> Option<u64> {
        number!(T = kind => T::from_slot(left).apply(operator, T::from_slot(right)).map(T::to_slot))
    }

    /// `-value`
    pub fn negate(kind: Kind, value: u64) -> u64 {
        number!(T = kind => T::from_slot(value).negate().to_slot())
    }

    /// `(to) value`
    pub fn convert(kind: Kind, to: BasicType, value: u64) -> u64 {
        number!(T = kind => T::from_slot(value).convert(to))
    }

    /// How two numbers compare, unless one is NaN.
    pub fn compare(kind: Kind, left: u64, right: u64) -> Option<Ordering> {
        number!(T = kind => T::from_slot(left).partial_cmp(&T::from_slot(right)))
    }
}

handlers! {
    /// `a = c`, for a slot or a small constant.
    fn copy<const IMMEDIATE: bool>(m) {
        m.finish(m.operand::<u64, IMMEDIATE>())
    }

    /// `a` = the 64 bits that `c` points at.
    fn wide_constant(m) {
        m.finish(*m.pointer::<u64>())
    }

    // ANCHOR: binary
    /// `a = b OPERATOR c`
    fn binary<T: Number, const OPERATOR: usize, const IMMEDIATE: bool>(m) {
        match m.get::<T>(m.b()).apply(OPERATORS[OPERATOR], m.operand::<T, IMMEDIATE>()) {
            Some(result) => m.finish(result),
            None => m.hand_to(divided_by_zero),
        }
    }
    // ANCHOR_END: binary

    fn divided_by_zero(m) {
        m.slowly(|t, _| Err(t.throw(errors::ARITHMETIC, "/ by zero")))
    }

    /// `a = -b`
    fn negate<T: Number>(m) {
        m.finish(m.get::<T>(m.b()).negate())
    }

    /// `a = (TO) b`
    fn convert<T: Number, const TO: usize>(m) {
        m.finish(m.get::<T>(m.b()).convert(TYPES[TO]))
    }

    /// `a` = -1, 0 or 1, as `b` is less than, equal to or greater than `c`.
    fn compare<T: Number, const NAN: i32, const IMMEDIATE: bool>(m) {
        let order = m.get::<T>(m.b()).partial_cmp(&m.operand::<T, IMMEDIATE>());
        m.finish(order.map_or(NAN, |order| order as i32))
    }
}
