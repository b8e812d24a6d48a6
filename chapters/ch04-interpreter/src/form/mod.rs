//! The register form: a method's bytecode with the operand stack worked out of it.
//!
//! The depth of the stack at each bytecode is always the same, so "the top of the stack" is just
//! another numbered slot, after the locals. Once every operand has a number, the instructions that
//! only shuffle values about have nothing left to do:
//!
//! ```text
//! iload_1
//! iconst_1          r2 = r1 Add #1
//! iadd
//! istore_2
//! ```
//!
//! The interpreter runs this form, and the reference maps are computed from it.

mod display;
mod flow;
mod references;
mod stack;
mod translate;

use std::ops::Range;

use ch01_classfile::instruction::{Condition, Operator};
use ch01_classfile::{BasicType, Kind};
pub use references::ReferenceMaps;
pub use translate::{Options, translate};

/// The number of a slot in the frame. A `long` or a `double` lives in the first of its two.
pub type Reg = u16;
/// The index of a [`Step`].
pub type Target = u32;

/// The most argument slots that a call can copy into place by itself.
pub const MAX_SOURCES: usize = 4;

/// One method in register form.
#[derive(Clone, Debug)]
pub struct Form {
    /// The instructions.
    pub steps: Vec<Step>,
    /// Where exceptions go. The first that matches wins.
    pub catches: Vec<Catch>,
    /// The slot at the bottom of the operand stack, where a handler finds its exception.
    pub stack_base: Reg,
    /// The size of a frame.
    pub frame_slots: u32,
}

// ANCHOR: step
/// One instruction.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it does.
    pub op: Op,
    /// Where its result goes.
    pub dst: Reg,
    /// The kind of that result, if there is one. A move has whatever kind it copies.
    pub result: Option<Kind>,
    /// The bytecode that it came from.
    pub origin: Origin,
    /// No slot from this one up holds anything of value when the step begins.
    pub live: Reg,
}
// ANCHOR_END: step

/// A place in the bytecode. A subroutine is translated anew for each `jsr` that calls it, so the
/// offset is not enough: `copy` says which translation, and is zero outside subroutines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    /// Which copy of the code.
    pub copy: u16,
    /// The offset in the bytecode.
    pub bci: u16,
}

/// A row of the exception table.
#[derive(Clone, Debug)]
pub struct Catch {
    /// The steps that it covers.
    pub covers: Range<Origin>,
    /// The pool index of the class that it catches, or zero for all.
    pub class: u16,
    /// Where it sends them.
    pub target: Target,
}

/// A value that may be small enough to go in the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// In a slot.
    Reg(Reg),
    /// An integer, or the bits of a `float`. A `double` goes in as the `float` that equals it.
    Immediate(i32),
}

/// The outcomes of a comparison for which a branch is taken, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test(pub u8);

#[allow(missing_docs, reason = "the names say it all")]
impl Test {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const NAN: u8 = 8;

    /// The test for a condition. If an operand is NaN, the comparison gives `nan`: -1 or 1.
    pub fn of(condition: Condition, nan: i32) -> Test {
        let ordered = match condition {
            Condition::Eq => Test::EQUAL,
            Condition::Ne => Test::LESS | Test::GREATER,
            Condition::Lt => Test::LESS,
            Condition::Ge => Test::GREATER | Test::EQUAL,
            Condition::Gt => Test::GREATER,
            Condition::Le => Test::LESS | Test::EQUAL,
        };
        let like_nan = if nan < 0 { Test::LESS } else { Test::GREATER };
        Test(if ordered & like_nan != 0 { ordered | Test::NAN } else { ordered })
    }

    /// The test that passes exactly when this one fails.
    pub fn negated(self) -> Test {
        Test(self.0 ^ 15)
    }
}

/// The arguments of a call. They become the callee's first locals, in the slots from `base` up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arguments {
    /// The slot of the first.
    pub base: Reg,
    /// Where each of the first few is now. The call copies them, which saves a move for each.
    pub sources: [Reg; MAX_SOURCES],
}

/// What a step does. Those that need a name from the pool find it again through their origin.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "most are the bytecode of the same name")]
pub enum Op {
    Move(Reg),
    /// The bits of a number, or zero for null.
    Const(i64),
    /// A constant that must be resolved: a string, a class, a method handle.
    Ldc,
    /// The mirror of the method's own class.
    OwnClass,
    Binary(Operator, Kind, Reg, Operand),
    Negate(Kind, Reg),
    Convert(Kind, BasicType, Reg),
    Compare {
        kind: Kind,
        nan: i32,
        left: Reg,
        right: Operand,
    },
    Branch {
        test: Test,
        kind: Kind,
        left: Reg,
        right: Operand,
        target: Target,
    },
    Jump(Target),
    Switch {
        key: Reg,
        cases: Vec<(i32, Target)>,
        default: Target,
    },
    GetStatic,
    PutStatic {
        value: Reg,
    },
    GetField {
        object: Reg,
    },
    PutField {
        object: Reg,
        value: Reg,
    },
    ArrayLoad {
        ty: BasicType,
        array: Reg,
        index: Operand,
    },
    ArrayStore {
        ty: BasicType,
        array: Reg,
        index: Operand,
        value: Reg,
    },
    ArrayLength(Reg),
    New,
    NewArray {
        length: Reg,
    },
    MultiNewArray {
        lengths: Reg,
    },
    CheckCast(Reg),
    InstanceOf(Reg),
    Invoke(Arguments),
    Return(BasicType, Operand),
    Throw(Reg),
    MonitorEnter(Reg),
    MonitorExit(Reg),
}

impl Op {
    /// The steps that it may jump to.
    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Target> {
        let (one, cases) = match self {
            Op::Branch { target, .. } | Op::Jump(target) => (Some(target), &mut [][..]),
            Op::Switch { default, cases, .. } => (Some(default), &mut cases[..]),
            _ => (None, &mut [][..]),
        };
        one.into_iter().chain(cases.iter_mut().map(|(_, target)| target))
    }

    /// Like [`Op::targets_mut`], for looking only.
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        let (one, cases) = match self {
            Op::Branch { target, .. } | Op::Jump(target) => (Some(*target), &[][..]),
            Op::Switch { default, cases, .. } => (Some(*default), &cases[..]),
            _ => (None, &[][..]),
        };
        one.into_iter().chain(cases.iter().map(|&(_, target)| target))
    }

    /// Whether the next step may run straight after it.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Op::Jump(_) | Op::Switch { .. } | Op::Return(..) | Op::Throw(_))
    }

    /// Whether it may throw.
    pub fn can_throw(&self) -> bool {
        use Op::*;
        match self {
            Binary(operator, ..) => matches!(operator, Operator::Div | Operator::Rem),
            Move(_) | Const(_) | Negate(..) | Convert(..) | Compare { .. } => false,
            Branch { .. } | Jump(_) | Switch { .. } | Return(..) => false,
            _ => true,
        }
    }
}
