//! Verification by type inference (JVMS 4.10.2), for class files that have no stack maps.
//!
//! We keep a frame wherever paths meet. Each path that arrives is merged into it and, if that
//! changes it, the code after it is verified again. A merge only ever makes a type vaguer, and
//! nothing is vaguer than `Top`, so this ends.

use std::collections::BTreeSet;

use ch01_classfile::Instruction;
use rustc_hash::{FxHashMap, FxHashSet};

use super::class::ClassContext;
use super::fault::{Fault, Result, ensure};
use super::frame::{BAD_OPERAND, Frame};
use super::method::MethodVerifier;
use super::subroutine::{Active, Subroutine};
use super::types::Type;

/// What it costs to keep a slot, in merges. With the budget, this bounds memory at about 128 MiB.
const COST_OF_KEEPING: usize = 32;

/// What is known on arrival at an instruction.
#[derive(Clone)]
pub(super) struct State {
    pub frame: Frame,
    pub active: Active,
}

#[derive(Default)]
pub(super) struct Inference {
    /// The offsets at which a state is kept.
    joins: FxHashSet<usize>,
    pub states: FxHashMap<usize, State>,
    /// The joins whose state has changed since the code after them was verified.
    pub pending: BTreeSet<usize>,
    /// The subroutines, by the offset at which they begin.
    pub subroutines: FxHashMap<usize, Subroutine>,
}

impl MethodVerifier<'_> {
    pub fn infer(&mut self) -> Result {
        let mut inference = Inference { joins: self.find_joins()?, ..Inference::default() };
        // ANCHOR: infer
        self.pc = 0;
        inference.arrive(&mut self.class, 0, &self.frame, &Active::default())?;
        while let Some(start) = inference.pending.pop_first() {
            inference.follow(self, start)?;
        }
        // ANCHOR_END: infer
        Ok(())
    }

    /// This pass also checks the operands, since inference never visits unreachable code.
    fn find_joins(&mut self) -> Result<FxHashSet<usize>> {
        let mut joins: FxHashSet<_> = self.catches.iter().map(|catch| catch.handler).collect();
        joins.insert(0);
        for position in 0..self.instructions.len() {
            let (pc, instruction) = self.instructions[position];
            self.pc = pc;
            self.check_operands(instruction)?;
            for target in instruction.targets() {
                ensure!(self.position(target).is_some(), "Illegal target of jump or branch");
                joins.insert(target);
            }
            match instruction {
                Instruction::Jsr(_) => joins.extend([pc].into_iter().chain(self.after(pc).ok())),
                Instruction::Ret(_) => _ = joins.insert(pc),
                _ => {}
            }
        }
        Ok(joins)
    }

    /// The offset of the instruction after the one at `pc`.
    pub fn after(&self, pc: usize) -> Result<usize> {
        let next = self.position(pc).and_then(|position| self.instructions.get(position + 1));
        next.map(|&(pc, _)| pc).ok_or_else(|| Fault::verify("Falling off the end of the code"))
    }
}

impl Inference {
    /// Verifies from one join as far as the next, or until control leaves.
    fn follow(&mut self, verifier: &mut MethodVerifier, start: usize) -> Result {
        let State { frame, mut active } = self.states[&start].clone();
        (verifier.frame, verifier.pc) = (frame, start);
        let mut seen = false;
        for position in verifier.position(start).unwrap_or_default().. {
            let (pc, instruction) = verifier.instructions[position];
            verifier.pc = pc;
            seen = verifier.step(instruction, seen, |verifier, catch| {
                let frame = &mut verifier.frame;
                let stack = std::mem::replace(&mut frame.stack, vec![catch.exception]);
                let arrived = self.arrive(&mut verifier.class, catch.handler, frame, &active);
                frame.stack = stack;
                arrived
            })?;
            match instruction {
                Instruction::Jsr(entry) => return self.call(verifier, entry, active),
                Instruction::Ret(slot) => return self.ret(verifier, slot, &active),
                Instruction::Store(kind, slot) => active.note_store(slot, kind.slots()),
                _ => {}
            }
            for target in instruction.targets() {
                self.arrive(&mut verifier.class, target, &verifier.frame, &active)?;
            }
            if !instruction.falls_through() {
                break;
            }
            let next = verifier.after(pc)?;
            if self.joins.contains(&next) {
                return self.arrive(&mut verifier.class, next, &verifier.frame, &active);
            }
        }
        Ok(())
    }

    /// Merges one path's state into the state kept at `target`.
    pub fn arrive(
        &mut self,
        class: &mut ClassContext,
        target: usize,
        frame: &Frame,
        active: &Active,
    ) -> Result {
        let size = 1 + frame.locals.len() + frame.stack.len() + active.size();
        let changed = match self.states.get_mut(&target) {
            Some(kept) => {
                class.spend(size)?;
                merge_frames(class, &mut kept.frame, frame)? | kept.active.merge(active)
            }
            None => {
                class.spend(size * COST_OF_KEEPING)?;
                self.states.insert(target, State { frame: frame.clone(), active: active.clone() });
                true
            }
        };
        if changed {
            self.pending.insert(target);
        }
        Ok(())
    }
}

/// Makes `kept` true of `arriving` as well. Returns whether that changed it.
// ANCHOR: merge_frames
fn merge_frames(class: &mut ClassContext, kept: &mut Frame, arriving: &Frame) -> Result<bool> {
    let (old, new) = (kept.stack.len(), arriving.stack.len());
    ensure!(old == new, "Inconsistent stack height {new} != {old}");
    let mut changed = arriving.this_uninitialized && !kept.this_uninitialized;
    kept.this_uninitialized |= arriving.this_uninitialized;
    for (kept, &arriving) in kept.stack.iter_mut().zip(&arriving.stack) {
        let merged = class.merge(*kept, arriving)?;
        if merged == Type::Top && *kept != arriving {
            return Err(class.mismatch(BAD_OPERAND, arriving, &class.show(*kept)));
        }
        changed |= std::mem::replace(kept, merged) != merged;
    }
    // Locals may disagree. That is an error only if somebody then reads one.
    for (slot, kept) in kept.locals.iter_mut().enumerate() {
        let merged = class.merge(*kept, arriving.local(slot))?;
        changed |= std::mem::replace(kept, merged) != merged;
    }
    kept.locals.truncate(arriving.locals.len());
    Ok(changed)
}
// ANCHOR_END: merge_frames
