//! The register form as text, one step to a line.

use std::fmt::{self, Display, Formatter};

use ch01_classfile::{BasicType, Kind};

use super::{Form, Op, Operand, Step, Test};

impl Display for Form {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, step) in self.steps.iter().enumerate() {
            writeln!(f, "{index:3}: {:<36} // bytecode {}", step.to_string(), step.origin.bci)?;
        }
        self.catches.iter().try_for_each(|catch| {
            let (start, end) = (catch.covers.start.bci, catch.covers.end.bci);
            writeln!(f, "catch #{} from bytecode {start} to {end}: {}", catch.class, catch.target)
        })
    }
}

/// Spells an operand of a given kind.
fn spell(operand: Operand, kind: Kind) -> String {
    match (operand, kind) {
        (Operand::Reg(slot), _) => format!("r{slot}"),
        (Operand::Immediate(_), Kind::Reference) => "null".into(),
        (Operand::Immediate(bits), Kind::Float | Kind::Double) => {
            format!("{:?}", f32::from_bits(bits as u32))
        }
        (Operand::Immediate(value), _) => value.to_string(),
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(["never", "<", "==", "<=", ">", "!=", ">=", "always"][usize::from(self.0 & 7)])
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.result.is_some() {
            write!(f, "r{} = ", self.dst)?;
        }
        let int = |operand: &Operand| spell(*operand, Kind::Int);
        match &self.op {
            Op::Move(source) => write!(f, "r{source}"),
            Op::Const(bits) => match self.result {
                Some(Kind::Reference) => f.write_str("null"),
                Some(Kind::Float) => write!(f, "{:?}", f32::from_bits(*bits as u32)),
                Some(Kind::Double) => write!(f, "{:?}", f64::from_bits(*bits as u64)),
                _ => write!(f, "{bits}"),
            },
            Op::Ldc => f.write_str("ldc"),
            Op::OwnClass => f.write_str("this class"),
            Op::Binary(operator, kind, left, right) => {
                let signs = ["+", "-", "*", "/", "%", "<<", ">>", ">>>", "&", "|", "^"];
                write!(f, "r{left} {} {}", signs[*operator as usize], spell(*right, *kind))
            }
            Op::Negate(_, value) => write!(f, "-r{value}"),
            Op::Convert(_, to, value) => write!(f, "({}) r{value}", to.java_name()),
            Op::Compare { kind, left, right, .. } => {
                write!(f, "compare r{left}, {}", spell(*right, *kind))
            }
            Op::Branch { test, kind, left, right, target } => {
                let nan = matches!(kind, Kind::Float | Kind::Double) && test.0 & Test::NAN != 0;
                let (right, nan) = (spell(*right, *kind), if nan { " or NaN" } else { "" });
                write!(f, "if r{left} {test} {right}{nan} goto {target}")
            }
            Op::Jump(target) => write!(f, "goto {target}"),
            Op::Switch { key, cases, default } => {
                write!(f, "switch r{key} {cases:?} else {default}")
            }
            Op::GetStatic => f.write_str("getstatic"),
            Op::PutStatic { value } => write!(f, "putstatic r{value}"),
            Op::GetField { object } => write!(f, "getfield r{object}"),
            Op::PutField { object, value } => write!(f, "putfield r{object}, r{value}"),
            Op::ArrayLoad { array, index, .. } => write!(f, "r{array}[{}]", int(index)),
            Op::ArrayStore { array, index, value, .. } => {
                write!(f, "r{array}[{}] = r{value}", int(index))
            }
            Op::ArrayLength(array) => write!(f, "r{array}.length"),
            Op::New => f.write_str("new"),
            Op::NewArray { length } => write!(f, "newarray r{length}"),
            Op::MultiNewArray { lengths } => write!(f, "multianewarray from r{lengths}"),
            Op::CheckCast(object) => write!(f, "checkcast r{object}"),
            Op::InstanceOf(object) => write!(f, "instanceof r{object}"),
            Op::Invoke(arguments) => {
                write!(f, "invoke from r{}", arguments.base)?;
                let mut copies = (arguments.base..).zip(arguments.sources).filter(|(a, b)| a != b);
                copies.try_for_each(|(slot, source)| write!(f, ", r{slot} = r{source}"))
            }
            Op::Return(BasicType::Void, _) => f.write_str("return"),
            Op::Return(ty, value) => {
                write!(f, "return {}", spell(*value, ty.kind().unwrap_or(Kind::Int)))
            }
            Op::Throw(exception) => write!(f, "throw r{exception}"),
            Op::MonitorEnter(object) => write!(f, "monitorenter r{object}"),
            Op::MonitorExit(object) => write!(f, "monitorexit r{object}"),
        }
    }
}
