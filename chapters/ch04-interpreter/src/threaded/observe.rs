//! The extra instruction that goes before each access to a field or an element, when there is an
//! [`Observer`]. It quickens like any other, to nothing if the observer is not interested.

use ch01_classfile::Instruction::{GetField, GetStatic, PutField, PutStatic};
use ch03_runtime::prelude::*;

use super::control::advance;
use super::machine::{Handler, Insn, Machine, handlers};
use super::quicken::checked_field;
use crate::form::{Op, Operand, Step};
use crate::observer::{self, Observer};

// ANCHOR: before
/// The instruction that goes before a step, if any does.
pub(super) fn before(step: &Step) -> Option<Insn> {
    observer::get()?;
    let watch_element = |is_write: bool, array, index| match index {
        Operand::Reg(slot) => Insn::new(element::<false>, is_write.into(), array, slot.into()),
        Operand::Immediate(it) => Insn::new(element::<true>, is_write.into(), array, it as u32),
    };
    Some(match step.op {
        Op::GetField { object } => Insn::new(unknown_field, 0, object, 0),
        Op::PutField { object, .. } => Insn::new(unknown_field, 1, object, 0),
        Op::GetStatic => Insn::new(unknown_field, 0, 0, 0),
        Op::PutStatic { .. } => Insn::new(unknown_field, 1, 0, 0),
        Op::ArrayLoad { array, index, .. } => watch_element(false, array, index),
        Op::ArrayStore { array, index, .. } => watch_element(true, array, index),
        _ => return None,
    })
}
// ANCHOR_END: before

fn observer() -> &'static dyn Observer {
    observer::get().expect("these instructions exist only if there is one")
}

// In all of these, `a` is 1 for a write. An access that is going to throw is not reported.
handlers! {
    #[cold]
    fn unknown_field(m) {
        m.slowly(quicken_field)
    }

    /// Reports the field at `c`, which is in `b` unless it is static.
    fn field(m) {
        m.slowly(|t, m| {
            let field: FieldRef = m.pointer();
            let holder = match field.is_static() {
                true => t.initialize(field.class).and_then(|()| t.mirror(field.class))?,
                false => m.object(m.b()).into(),
            };
            t.get(holder).inspect(|&holder| observer().field(holder, field, m.a() == 1));
            Ok(advance)
        })
    }

    /// Reports `b[c]`.
    fn element<const IMMEDIATE: bool>(m) {
        m.slowly(|_, m| {
            let (by, index) = (m.frame().method.class, m.operand::<i32, IMMEDIATE>() as usize);
            if !observer().watches_elements_in(by) {
                m.insn().set_handler(advance);
            } else if let Some(array) = m.object(m.b()).filter(|array| index < array.length()) {
                observer().element(by, array, index, m.a() == 1);
            }
            Ok(advance)
        })
    }
}

fn quicken_field(t: &mut Thread, m: Machine) -> Result<Handler> {
    let (index, is_static) = match m.instruction() {
        GetField(index) | PutField(index) => (index, false),
        GetStatic(index) | PutStatic(index) => (index, true),
        other => unreachable!("{other:?} names no field"),
    };
    let found = checked_field(t, m.frame().method, index, (is_static, m.a() == 1))?;
    Ok(m.rewrite(if observer().watches_field(found) { field } else { advance }, found.bits()))
}
