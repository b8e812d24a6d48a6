//! What an instruction means. Many of the 202 opcodes are one operation in several types, or a
//! short spelling of a common case: `iload_0`, `iload 0` and `wide iload 0` all come out of here
//! as `Load(Int, 0)`. Everything that studies or runs bytecode matches on these.

use crate::error::{FormatError, Result};
use crate::operands::Spelling;
pub use crate::operands::Switch;
use crate::{BasicType, Opcode, Reader};

/// The five types that the operand stack tells apart, in the order of the opcode table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are Java's")]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    /// How many slots a value takes.
    #[inline]
    pub const fn slots(self) -> usize {
        self.basic_type().slots()
    }

    /// The basic type of the same name.
    #[inline]
    pub const fn basic_type(self) -> BasicType {
        ELEMENTS[self as usize]
    }
}

/// An operation on two values of one kind, except that a shift's distance is always an `int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the mnemonics'")]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

impl Operator {
    /// Whether the right operand is an `int`, whatever the left is.
    pub const fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr | Self::Ushr)
    }
}

/// When a branch is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the mnemonics'")]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

/// A shuffle of the top slots of the stack, whatever they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the mnemonics'")]
pub enum StackOp {
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    Swap,
}

impl StackOp {
    // ANCHOR: pattern
    /// How many slots it takes off the stack, and which of those it puts back, deepest first.
    pub fn pattern(self) -> (usize, &'static [usize]) {
        match self {
            StackOp::Pop => (1, &[]),
            StackOp::Pop2 => (2, &[]),
            StackOp::Dup => (1, &[0, 0]),
            StackOp::DupX1 => (2, &[1, 0, 1]),
            StackOp::DupX2 => (3, &[2, 0, 1, 2]),
            StackOp::Dup2 => (2, &[0, 1, 0, 1]),
            StackOp::Dup2X1 => (3, &[1, 2, 0, 1, 2]),
            StackOp::Dup2X2 => (4, &[2, 3, 0, 1, 2, 3]),
            StackOp::Swap => (2, &[1, 0]),
        }
    }
    // ANCHOR_END: pattern
}

/// How a call picks its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InvokeKind {
    /// By the class of the receiver.
    Virtual,
    /// Regardless of the receiver's class: a constructor, or a call through `super`.
    Special,
    /// With no receiver.
    Static,
    /// By the class of the receiver, through an interface. Byte `pc + 3` repeats the number of
    /// argument slots, which only a verifier cares about.
    Interface,
}

/// One instruction. A `usize` is an absolute offset within the method, and a `u16` is a local's
/// slot or a pool index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction<'a> {
    /// Does nothing.
    Nop,
    /// Pushes `null`.
    ConstNull,
    /// Pushes an `int`: `iconst_n`, `bipush` or `sipush`.
    ConstInt(i32),
    /// Pushes a `long`.
    ConstLong(i64),
    /// Pushes a `float`.
    ConstFloat(f32),
    /// Pushes a `double`.
    ConstDouble(f64),
    /// Pushes a one-slot constant from the pool.
    Ldc(u16),
    /// Pushes a two-slot constant from the pool.
    Ldc2(u16),
    // ANCHOR: some
    /// Pushes a local.
    Load(Kind, u16),
    /// Pops into a local.
    Store(Kind, u16),
    /// Pops two values and pushes the result.
    Arithmetic(Operator, Kind),
    /// Pops an `int`, and branches on how it compares with zero.
    If(Condition, usize),
    /// Pops the arguments, calls a method and pushes its result.
    Invoke(InvokeKind, u16),
    /// Returns a value, or nothing.
    Return(Option<Kind>),
    // ANCHOR_END: some
    /// Pushes an element of an array. `Byte` serves arrays of `boolean` too.
    ArrayLoad(BasicType),
    /// Pops into an element of an array. `Byte` serves arrays of `boolean` too.
    ArrayStore(BasicType),
    /// Drops, copies or swaps slots.
    Stack(StackOp),
    /// Changes the sign of the top value.
    Negate(Kind),
    /// Adds a constant to an `int` local.
    Increment(u16, i16),
    /// Converts from the first kind to the second.
    Convert(Kind, Kind),
    /// Cuts an `int` down to the range of a `byte`, `char` or `short`.
    Narrow(BasicType),
    /// Pops two values and pushes -1, 0 or 1. If either is NaN, it pushes the number given.
    Compare(Kind, i32),
    /// Pops two `int`s or two references, and branches on how they compare.
    IfCompare(Condition, Kind, usize),
    /// Pops a reference, and branches if it is `null`.
    IfNull(usize),
    /// Pops a reference, and branches unless it is `null`.
    IfNonNull(usize),
    /// Jumps.
    Goto(usize),
    /// Pushes the offset of the next instruction, and jumps. Banned since Java 7.
    Jsr(usize),
    /// Jumps to the offset in a local.
    Ret(u16),
    /// Pops an `int`, and jumps by it.
    Switch(Switch<'a>),
    /// Pushes a static field.
    GetStatic(u16),
    /// Pops into a static field.
    PutStatic(u16),
    /// Pops an object and pushes one of its fields.
    GetField(u16),
    /// Pops a value and an object, and sets a field.
    PutField(u16),
    /// Calls whatever a bootstrap method linked to this call site.
    InvokeDynamic(u16),
    /// Pushes an object whose constructor has not run.
    New(u16),
    /// Pops a length and pushes an array of a primitive type.
    NewArray(BasicType),
    /// Pops a length and pushes an array whose elements are of this class.
    ANewArray(u16),
    /// Pops this many lengths and pushes nested arrays of this array class.
    MultiANewArray(u16, u8),
    /// Pops an array and pushes its length.
    ArrayLength,
    /// Pops an exception and throws it.
    Throw,
    /// Throws unless the top reference is `null` or of this class.
    CheckCast(u16),
    /// Pops a reference and pushes whether it is of this class.
    InstanceOf(u16),
    /// Pops an object and locks it.
    MonitorEnter,
    /// Pops an object and unlocks it.
    MonitorExit,
}

// The opcodes of a family are numbered in these orders.
const KINDS: [Kind; 5] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference];
const ELEMENTS: [BasicType; 8] = {
    use BasicType::*;
    [Int, Long, Float, Double, Reference, Byte, Char, Short]
};
const OPERATORS: [Operator; 11] = {
    use Operator::*;
    [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor]
};
const CONDITIONS: [Condition; 6] = {
    use Condition::*;
    [Eq, Ne, Lt, Ge, Gt, Le]
};
const STACK_OPS: [StackOp; 9] = {
    use StackOp::*;
    [Pop, Pop2, Dup, DupX1, DupX2, Dup2, Dup2X1, Dup2X2, Swap]
};

impl<'a> Instruction<'a> {
    /// The meaning of a spelling. None for a `newarray` of a type that does not exist.
    #[inline]
    pub fn of(spelling: Spelling<'a>) -> Option<Self> {
        use Instruction::*;
        let Spelling { opcode, first, second, switch, .. } = spelling;
        let (index, target) = (first as u16, first as usize);
        // How far this opcode is from the first of its family.
        let from = |start: Opcode| opcode as usize - start as usize;
        Some(match opcode as u8 {
            0x00 => Nop,
            0x01 => ConstNull,
            // ANCHOR: families
            0x02..=0x08 => ConstInt(from(Opcode::IconstM1) as i32 - 1),
            0x10 | 0x11 => ConstInt(first),
            0x15..=0x19 => Load(KINDS[from(Opcode::Iload)], index),
            0x1a..=0x2d => Load(KINDS[from(Opcode::Iload0) / 4], from(Opcode::Iload0) as u16 % 4),
            0x60..=0x73 => {
                Arithmetic(OPERATORS[from(Opcode::Iadd) / 4], KINDS[from(Opcode::Iadd) % 4])
            }
            0x99..=0x9e => If(CONDITIONS[from(Opcode::Ifeq)], target),
            // ANCHOR_END: families
            0x09 | 0x0a => ConstLong(from(Opcode::Lconst0) as i64),
            0x0b..=0x0d => ConstFloat(from(Opcode::Fconst0) as f32),
            0x0e | 0x0f => ConstDouble(from(Opcode::Dconst0) as f64),
            0x12 | 0x13 => Ldc(index),
            0x14 => Ldc2(index),
            0x2e..=0x35 => ArrayLoad(ELEMENTS[from(Opcode::Iaload)]),
            0x36..=0x3a => Store(KINDS[from(Opcode::Istore)], index),
            0x3b..=0x4e => {
                Store(KINDS[from(Opcode::Istore0) / 4], from(Opcode::Istore0) as u16 % 4)
            }
            0x4f..=0x56 => ArrayStore(ELEMENTS[from(Opcode::Iastore)]),
            0x57..=0x5f => Stack(STACK_OPS[from(Opcode::Pop)]),
            0x74..=0x77 => Negate(KINDS[from(Opcode::Ineg)]),
            0x78..=0x83 => {
                Arithmetic(OPERATORS[5 + from(Opcode::Ishl) / 2], KINDS[from(Opcode::Ishl) % 2])
            }
            0x84 => Increment(index, second as i16),
            0x85..=0x90 => {
                // Each of four kinds converts to the three others.
                let (source, other) = (from(Opcode::I2l) / 3, from(Opcode::I2l) % 3);
                Convert(KINDS[source], KINDS[other + usize::from(other >= source)])
            }
            0x91..=0x93 => Narrow(ELEMENTS[5 + from(Opcode::I2b)]),
            0x94 => Compare(Kind::Long, 0),
            0x95 => Compare(Kind::Float, -1),
            0x96 => Compare(Kind::Float, 1),
            0x97 => Compare(Kind::Double, -1),
            0x98 => Compare(Kind::Double, 1),
            0x9f..=0xa4 => IfCompare(CONDITIONS[from(Opcode::IfIcmpeq)], Kind::Int, target),
            0xa5 | 0xa6 => IfCompare(CONDITIONS[from(Opcode::IfAcmpeq)], Kind::Reference, target),
            0xac..=0xb0 => Return(Some(KINDS[from(Opcode::Ireturn)])),
            _ => match opcode {
                Opcode::Goto | Opcode::GotoW => Goto(target),
                Opcode::Jsr | Opcode::JsrW => Jsr(target),
                Opcode::Ret => Ret(index),
                Opcode::Tableswitch | Opcode::Lookupswitch => Switch(switch),
                Opcode::Return => Return(None),
                Opcode::Getstatic => GetStatic(index),
                Opcode::Putstatic => PutStatic(index),
                Opcode::Getfield => GetField(index),
                Opcode::Putfield => PutField(index),
                Opcode::Invokevirtual => Invoke(InvokeKind::Virtual, index),
                Opcode::Invokespecial => Invoke(InvokeKind::Special, index),
                Opcode::Invokestatic => Invoke(InvokeKind::Static, index),
                Opcode::Invokeinterface => Invoke(InvokeKind::Interface, index),
                Opcode::Invokedynamic => InvokeDynamic(index),
                Opcode::New => New(index),
                Opcode::Newarray => NewArray(*BasicType::PRIMITIVES.get(target.wrapping_sub(4))?),
                Opcode::Anewarray => ANewArray(index),
                Opcode::Multianewarray => MultiANewArray(index, second as u8),
                Opcode::Arraylength => ArrayLength,
                Opcode::Athrow => Throw,
                Opcode::Checkcast => CheckCast(index),
                Opcode::Instanceof => InstanceOf(index),
                Opcode::Monitorenter => MonitorEnter,
                Opcode::Monitorexit => MonitorExit,
                Opcode::Ifnull => IfNull(target),
                Opcode::Ifnonnull => IfNonNull(target),
                _ => return None,
            },
        })
    }

    /// Everywhere that it may jump to, apart from the next instruction and exception handlers.
    pub fn targets(self) -> impl Iterator<Item = usize> + 'a {
        use Instruction::*;
        let (one, cases) = match self {
            If(_, to) | IfCompare(_, _, to) | IfNull(to) | IfNonNull(to) | Goto(to) | Jsr(to) => {
                (Some(to), Default::default())
            }
            Switch(switch) => (Some(switch.default_target()), switch),
            _ => (None, Default::default()),
        };
        one.into_iter().chain(cases.cases().map(|(_, target)| target))
    }

    /// Whether the next instruction may run straight after it. For `jsr`, it may not.
    pub fn falls_through(self) -> bool {
        use Instruction::*;
        !matches!(self, Goto(_) | Jsr(_) | Ret(_) | Switch(_) | Return(_) | Throw)
    }
}

/// The instructions of a method, each with its offset. It ends after the first error, whose
/// offset is that of the instruction at fault.
#[derive(Clone, Debug)]
pub struct Instructions<'a>(Reader<'a>);

impl<'a> Instructions<'a> {
    /// Decodes from the start of a method's bytecode.
    pub fn new(bytecode: &'a [u8]) -> Self {
        Self::at(bytecode, 0)
    }

    /// Decodes from the instruction at `pc`.
    pub fn at(bytecode: &'a [u8], pc: usize) -> Self {
        Instructions(Reader::at(bytecode, pc))
    }

    /// The offset of the instruction that comes next.
    #[inline]
    pub fn pc(&self) -> usize {
        self.0.offset()
    }

    #[cold]
    fn stop(&mut self, pc: usize, error: FormatError) -> FormatError {
        let end = self.pc() + self.0.rest().len();
        self.0 = Reader::at(&[], end);
        let truncated = error.offset() == end;
        FormatError::new(
            pc,
            if truncated { "Code ends within an instruction" } else { error.message() },
        )
    }
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Result<(usize, Instruction<'a>)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.0.rest().is_empty() {
            return None;
        }
        let pc = self.pc();
        let decoded = Spelling::read(&mut self.0).and_then(|spelling| {
            Instruction::of(spelling).ok_or_else(|| FormatError::new(pc, "Illegal array type"))
        });
        Some(decoded.map(|instruction| (pc, instruction)).map_err(|error| self.stop(pc, error)))
    }
}
