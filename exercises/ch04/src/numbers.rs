//! Java's rules for numbers, on the VM's own `Value`, for the interpreter project.
//!
//! The chapter has explained them, so the project does not ask for them again. Each function panics
//! if its operands are of kinds that the verifier would refuse, which means that they were not
//! taken off the stack in the way that they were put there.

use ch01_classfile::instruction::{Condition, Operator};
use ch01_classfile::{BasicType, Kind};
use ch03_runtime::Value::{self, Double, Float, Int, Long};

/// `left operator right`, or `None` for a whole number divided by zero.
pub fn arithmetic(left: Value, operator: Operator, right: Value) -> Option<Value> {
    macro_rules! whole {
        ($a:expr, $b:expr, $unsigned:ty) => {
            match operator {
                Operator::Add => $a.wrapping_add($b),
                Operator::Sub => $a.wrapping_sub($b),
                Operator::Mul => $a.wrapping_mul($b),
                Operator::Div => ($b != 0).then(|| $a.wrapping_div($b))?,
                Operator::Rem => ($b != 0).then(|| $a.wrapping_rem($b))?,
                Operator::Shl => $a.wrapping_shl($b as u32),
                Operator::Shr => $a.wrapping_shr($b as u32),
                Operator::Ushr => ($a as $unsigned).wrapping_shr($b as u32).cast_signed(),
                Operator::And => $a & $b,
                Operator::Or => $a | $b,
                Operator::Xor => $a ^ $b,
            }
        };
    }
    let floating = |a: f64, b: f64| match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a * b,
        Operator::Div => a / b,
        _ => a % b,
    };
    Some(match (left, right) {
        (Int(a), Int(b)) => Int(whole!(a, b, u32)),
        (Long(a), Int(b)) if operator.is_shift() => Long(whole!(a, i64::from(b), u64)),
        (Long(a), Long(b)) if !operator.is_shift() => Long(whole!(a, b, u64)),
        (Float(a), Float(b)) => Float(floating(a.into(), b.into()) as f32),
        (Double(a), Double(b)) => Double(floating(a, b)),
        _ => panic!("{operator:?} cannot take {left:?} and {right:?}"),
    })
}

/// What `Instruction::Negate` does.
pub fn negate(value: Value) -> Value {
    match value {
        Int(value) => Int(value.wrapping_neg()),
        Long(value) => Long(value.wrapping_neg()),
        Float(value) => Float(-value),
        Double(value) => Double(-value),
        _ => panic!("{value:?} is no number"),
    }
}

/// What `Instruction::Convert` does.
pub fn convert(value: Value, to: Kind) -> Value {
    match (value, to) {
        (Int(value), _) => convert(Long(value.into()), to),
        (Float(value), _) => convert(Double(value.into()), to),
        (Long(value), Kind::Int) => Int(value as i32),
        (Long(value), Kind::Float) => Float(value as f32),
        (Long(value), Kind::Double) => Double(value as f64),
        (Double(value), Kind::Int) => Int(value as i32),
        (Double(value), Kind::Long) => Long(value as i64),
        (Double(value), Kind::Float) => Float(value as f32),
        (Long(_), Kind::Long) | (Double(_), Kind::Double) => value,
        _ => panic!("{value:?} cannot become {to:?}"),
    }
}

/// What `Instruction::Narrow` does.
pub fn narrow(value: Value, to: BasicType) -> Value {
    match to {
        BasicType::Byte => value.get::<i8>().into(),
        BasicType::Char => value.get::<u16>().into(),
        _ => value.get::<i16>().into(),
    }
}

/// What `Instruction::Compare` does: -1, 0 or 1, or `nan` if there is no order.
pub fn compare(left: Value, right: Value, nan: i32) -> Value {
    let order = match (left, right) {
        (Long(a), Long(b)) => a.partial_cmp(&b),
        (Float(a), Float(b)) => a.partial_cmp(&b),
        (Double(a), Double(b)) => a.partial_cmp(&b),
        _ => panic!("{left:?} and {right:?} cannot be compared"),
    };
    Int(order.map_or(nan, |order| order as i32))
}

/// Whether `left condition right`.
pub fn holds(left: i32, condition: Condition, right: i32) -> bool {
    match condition {
        Condition::Eq => left == right,
        Condition::Ne => left != right,
        Condition::Lt => left < right,
        Condition::Ge => left >= right,
        Condition::Gt => left > right,
        Condition::Le => left <= right,
    }
}
