//! A method's frame, holding a type wherever the interpreter's will hold a value.

use ch01_classfile::instruction::StackOp;

use super::fault::{Fault, Result, ensure};
use super::types::Type;

pub(super) const BAD_OPERAND: &str = "Bad type on operand stack";
const UNDERFLOW: &str = "Operand stack underflow";

// ANCHOR: frame
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// The locals that have been written. All those after them are `Top`.
    pub locals: Vec<Type>,
    pub stack: Vec<Type>,
    /// Whether this is a constructor that has yet to call another.
    pub this_uninitialized: bool,
}
// ANCHOR_END: frame

impl Frame {
    pub fn local(&self, slot: usize) -> Type {
        self.locals.get(slot).copied().unwrap_or(Type::Top)
    }

    /// Writes a local. It may overwrite half of a `long`, which is why loads check both halves.
    pub fn store(&mut self, slot: usize, value: Type) {
        for (slot, half) in (slot..).zip(value.slots()) {
            if self.locals.len() <= slot {
                self.locals.resize(slot + 1, Type::Top);
            }
            self.locals[slot] = half;
        }
    }

    pub fn push(&mut self, value: Type) {
        self.stack.push(value);
        if value.is_wide() {
            self.stack.push(Type::Upper);
        }
    }

    pub fn pop_slot(&mut self) -> Result<Type> {
        self.stack.pop().ok_or_else(|| Fault::verify(UNDERFLOW))
    }

    /// Changes every slot, in the locals and on the stack, that holds one type.
    // ANCHOR: replace
    pub fn replace(&mut self, old: Type, new: Type) {
        for slot in self.locals.iter_mut().chain(&mut self.stack).filter(|slot| **slot == old) {
            *slot = new;
        }
    }
    // ANCHOR_END: replace

    /// Each of these instructions moves the top one or two slots past up to two more.
    pub fn shuffle(&mut self, op: StackOp) -> Result {
        let (moved, passed) = match op {
            StackOp::Pop | StackOp::Dup => (1, 0),
            StackOp::DupX1 | StackOp::Swap => (1, 1),
            StackOp::DupX2 => (1, 2),
            StackOp::Pop2 | StackOp::Dup2 => (2, 0),
            StackOp::Dup2X1 => (2, 1),
            StackOp::Dup2X2 => (2, 2),
        };
        let top = self.whole_values(self.stack.len(), moved)?;
        let bottom = self.whole_values(top, passed)?;
        match op {
            StackOp::Pop | StackOp::Pop2 => self.stack.truncate(top),
            StackOp::Swap => self.stack.swap(top, bottom),
            _ => {
                self.stack.extend_from_within(top..);
                self.stack[bottom..].rotate_right(moved);
            }
        }
        Ok(())
    }

    /// Where the `count` slots below `end` begin, provided that they split no value.
    fn whole_values(&self, end: usize, count: usize) -> Result<usize> {
        let slots = &self.stack[end.saturating_sub(count)..end];
        let whole = slots.first() != Some(&Type::Upper) && !slots.contains(&Type::Top);
        ensure!(whole, "{BAD_OPERAND}");
        ensure!(count <= end, "{UNDERFLOW}");
        Ok(end - count)
    }
}
