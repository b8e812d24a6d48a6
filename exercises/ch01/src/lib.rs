//! What chapter 1's exercises share.

#[path = "../../../chapters/ch01-classfile/examples/library/mod.rs"]
mod library;
pub mod owned;
pub mod pocket;

use ch01_classfile::instruction::{InvokeKind, StackOp};
use ch01_classfile::{
    Constant, ConstantPool, FieldType, FormatError, Instruction, MethodDescriptor,
};
pub use library::java_base;

/// How many slots an instruction adds to the operand stack. Negative if it removes some.
pub fn stack_change(instruction: Instruction, pool: &ConstantPool) -> Result<i32, FormatError> {
    use Instruction::*;
    let field = |index| {
        pool.member_ref(index).map(|it| FieldType::parse(it.descriptor).map_or(0, FieldType::slots))
    };
    let call = |descriptor| {
        MethodDescriptor::parse(descriptor)
            .map_or((0, 0), |it| (it.parameter_slots(), it.return_basic_type().slots()))
    };
    let (taken, given) = match instruction {
        Nop | Increment(..) | Goto(_) | Ret(_) | Return(None) => (0, 0),
        ConstNull | ConstInt(_) | ConstFloat(_) | Ldc(_) | New(_) | Jsr(_) => (0, 1),
        ConstLong(_) | ConstDouble(_) | Ldc2(_) => (0, 2),
        Load(kind, _) => (0, kind.slots()),
        Store(kind, _) | Return(Some(kind)) => (kind.slots(), 0),
        ArrayLoad(element) => (2, element.slots()),
        ArrayStore(element) => (2 + element.slots(), 0),
        Arithmetic(operator, kind) if operator.is_shift() => (kind.slots() + 1, kind.slots()),
        Arithmetic(_, kind) => (2 * kind.slots(), kind.slots()),
        Negate(kind) => (kind.slots(), kind.slots()),
        Convert(from, to) => (from.slots(), to.slots()),
        Compare(kind, _) => (2 * kind.slots(), 1),
        Narrow(_) | NewArray(_) | ANewArray(_) | ArrayLength | CheckCast(_) | InstanceOf(_) => {
            (1, 1)
        }
        If(..) | IfNull(_) | IfNonNull(_) | Switch(_) | Throw | MonitorEnter | MonitorExit => {
            (1, 0)
        }
        IfCompare(..) => (2, 0),
        MultiANewArray(_, dimensions) => (dimensions.into(), 1),
        Stack(StackOp::Pop) => (1, 0),
        Stack(StackOp::Pop2) => (2, 0),
        Stack(StackOp::Swap) => (2, 2),
        Stack(StackOp::Dup | StackOp::DupX1 | StackOp::DupX2) => (0, 1),
        Stack(StackOp::Dup2 | StackOp::Dup2X1 | StackOp::Dup2X2) => (0, 2),
        GetStatic(index) => (0, field(index)?),
        PutStatic(index) => (field(index)?, 0),
        GetField(index) => (1, field(index)?),
        PutField(index) => (1 + field(index)?, 0),
        Invoke(kind, index) => {
            let (arguments, result) = call(pool.member_ref(index)?.descriptor);
            (arguments + usize::from(kind != InvokeKind::Static), result)
        }
        InvokeDynamic(index) => match pool.get(index)? {
            Constant::InvokeDynamic { name_and_type, .. } => {
                call(pool.name_and_type(name_and_type)?.1)
            }
            _ => return Err(FormatError::new(pool.offset(index), "Not a call site")),
        },
    };
    Ok(given as i32 - taken as i32)
}
