//! A method's `StackMapTable`, unpacked into the frames that it claims.
//!
//! The file writes each frame as a change to the one before, so a few bytes can stand for
//! thousands of locals. We keep that sharing: each slot points at the slot before it, and a frame
//! points at its last. Memory then grows with the file, whatever the file says.

use ch01_classfile::attribute::{FrameKind, VerificationType};
use ch01_classfile::pool::tag;
use ch01_classfile::{Code, Table};

use super::fault::{Result, ensure, ensure_format};
use super::frame::Frame;
use super::method::MethodVerifier;
use super::types::Type;

const MALFORMED: &str = "StackMapTable format error:";

#[derive(Default)]
pub(super) struct StackMap {
    /// In order of offset.
    claims: Vec<Claim>,
    /// Each slot's type, and the slots before it.
    slots: Vec<(Type, Slots)>,
}

/// The frame that the compiler claims for one offset.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub pc: usize,
    locals: Slots,
    stack: Slots,
}

/// The locals or the stack of a [`Claim`].
#[derive(Clone, Copy, Default)]
struct Slots {
    last: u32,
    len: u32,
    /// Whether any of them is `UninitializedThis`.
    has_uninitialized_this: bool,
}

impl Slots {
    fn len(self) -> usize {
        self.len as usize
    }
}

impl StackMap {
    /// Unpacks the table of the method that `verifier` has just entered.
    pub fn read(verifier: &mut MethodVerifier, code: &Code) -> Result<StackMap> {
        let mut map = StackMap::default();
        let Some(table) = code.attributes.stack_map_table(&verifier.class.file.pool)? else {
            return Ok(map);
        };
        let none = Slots::default();
        let mut locals = verifier.frame.locals.iter().fold(none, |before, &ty| map.add(before, ty));
        for frame in table {
            let mut stack = none;
            match frame.kind {
                FrameKind::Same => {}
                FrameKind::SameLocalsOneStackItem(item) => {
                    stack = map.push(verifier, none, item)?
                }
                FrameKind::Chop(count) => locals = map.chop(locals, count)?,
                FrameKind::Append(more) => locals = map.extend(verifier, locals, more)?,
                FrameKind::Full { locals: all, stack: items } => {
                    locals = map.extend(verifier, none, all)?;
                    stack = map.extend(verifier, none, items)?;
                }
            }
            let fits = locals.len() <= verifier.max_locals && stack.len() <= verifier.max_stack;
            ensure_format!(fits, "{MALFORMED} bad type array size");
            let pc =
                map.claims.last().map_or(0, |last| last.pc + 1) + usize::from(frame.offset_delta);
            ensure!(verifier.position(pc).is_some(), "StackMapTable error: bad offset");
            map.claims.push(Claim { pc, locals, stack });
        }
        Ok(map)
    }

    fn add(&mut self, before: Slots, ty: Type) -> Slots {
        self.slots.push((ty, before));
        Slots {
            last: self.slots.len() as u32 - 1,
            len: before.len + 1,
            has_uninitialized_this: before.has_uninitialized_this || ty == Type::UninitializedThis,
        }
    }

    fn push(
        &mut self,
        verifier: &mut MethodVerifier,
        before: Slots,
        item: VerificationType,
    ) -> Result<Slots> {
        let ty = match item {
            VerificationType::Top => Type::Top,
            VerificationType::Integer => Type::Int,
            VerificationType::Float => Type::Float,
            VerificationType::Long => Type::Long,
            VerificationType::Double => Type::Double,
            VerificationType::Null => Type::Null,
            VerificationType::UninitializedThis => Type::UninitializedThis,
            VerificationType::Object(index) => {
                let is_class = verifier.class.file.pool.tag(index) == Some(tag::CLASS);
                ensure_format!(is_class, "{MALFORMED} bad class index");
                verifier.class.class(index)?
            }
            VerificationType::Uninitialized(pc) => {
                let is_new = verifier.new_at(pc).is_some();
                ensure_format!(is_new, "{MALFORMED} bad offset for Uninitialized");
                Type::Uninitialized(pc)
            }
        };
        Ok(ty.slots().fold(before, |before, slot| self.add(before, slot)))
    }

    fn extend(
        &mut self,
        verifier: &mut MethodVerifier,
        before: Slots,
        items: Table<VerificationType>,
    ) -> Result<Slots> {
        items.iter().try_fold(before, |before, item| self.push(verifier, before, item))
    }

    fn chop(&self, mut locals: Slots, mut count: u8) -> Result<Slots> {
        while count > 0 {
            ensure_format!(locals.len > 0, "{MALFORMED} bad chop");
            let (last, before) = self.slots[locals.last as usize];
            count -= u8::from(last != Type::Upper);
            locals = before;
        }
        Ok(locals)
    }

    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The claim for an offset, if there is one.
    pub fn at(&self, pc: usize) -> Option<&Claim> {
        self.claims.binary_search_by_key(&pc, |claim| claim.pc).ok().map(|i| &self.claims[i])
    }

    /// Writes out the types of some slots, in order, in place of what `types` held.
    fn unpack(&self, mut slots: Slots, types: &mut Vec<Type>) {
        types.resize(slots.len(), Type::Top);
        for ty in types.iter_mut().rev() {
            (*ty, slots) = self.slots[slots.last as usize];
        }
    }

    /// Replaces a frame by a claim.
    pub fn assume(&self, claim: &Claim, frame: &mut Frame) {
        self.unpack(claim.locals, &mut frame.locals);
        self.unpack(claim.stack, &mut frame.stack);
        frame.this_uninitialized =
            claim.locals.has_uninitialized_this || claim.stack.has_uninitialized_this;
    }
}
