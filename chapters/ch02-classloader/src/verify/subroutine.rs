//! `jsr` and `ret` (JVMS 4.10.2.5), with which compilers before Java 6 shared a `finally` block.
//!
//! A subroutine's callers hold different things in their locals, and merging at its entry loses
//! them. So we note which locals it writes. At `ret`, each caller gets the others back as they were.

use std::collections::BTreeSet;

use super::fault::{Fault, Result, ensure};
use super::frame::Frame;
use super::infer::{Inference, State};
use super::method::MethodVerifier;
use super::types::Type;

/// The subroutines that *every* path to an instruction is inside, outermost first: where each
/// begins, and the locals that *some* path has written since.
#[derive(Clone, Default)]
pub(super) struct Active(Vec<(usize, BTreeSet<usize>)>);

/// The `jsr`s and the `ret` of one subroutine that have been reached so far.
#[derive(Default)]
pub(super) struct Subroutine {
    callers: BTreeSet<usize>,
    ret: Option<usize>,
}

impl Active {
    pub fn size(&self) -> usize {
        self.0.iter().map(|(_, written)| 4 + written.len()).sum()
    }

    fn written(&self, entry: usize) -> Option<&BTreeSet<usize>> {
        self.0.iter().find(|(begins, _)| *begins == entry).map(|(_, written)| written)
    }

    pub fn note_store(&mut self, slot: u16, slots: usize) {
        for (_, written) in &mut self.0 {
            written.extend((usize::from(slot)..).take(slots));
        }
    }

    /// Takes in another path. Returns whether that changed anything.
    pub fn merge(&mut self, other: &Active) -> bool {
        let mut changed = false;
        let mut rest = &other.0[..];
        self.0.retain_mut(|(entry, written)| {
            let Some(found) = rest.iter().position(|(begins, _)| begins == entry) else {
                changed = true;
                return false;
            };
            let before = written.len();
            written.extend(&rest[found].1);
            changed |= written.len() != before;
            rest = &rest[found + 1..];
            true
        });
        changed
    }
}

impl Inference {
    /// Follows a `jsr`, which has pushed its return address.
    pub fn call(
        &mut self,
        verifier: &mut MethodVerifier,
        entry: usize,
        mut active: Active,
    ) -> Result {
        ensure!(active.written(entry).is_none(), "Recursive call to jsr entry");
        active.0.push((entry, BTreeSet::new()));
        let subroutine = self.subroutines.entry(entry).or_default();
        subroutine.callers.insert(verifier.pc);
        self.pending.extend(subroutine.ret); // it has something new to return to
        // The subroutine could construct an object without seeing every copy of the reference.
        let frame = &mut verifier.frame;
        for slot in frame.locals.iter_mut().chain(&mut frame.stack) {
            if let Type::Uninitialized(_) = slot {
                *slot = Type::Top;
            }
        }
        self.arrive(&mut verifier.class, entry, frame, &active)
    }

    /// Follows a `ret` to the instruction after each `jsr` that calls its subroutine.
    pub fn ret(&mut self, verifier: &mut MethodVerifier, slot: u16, active: &Active) -> Result {
        let address = verifier.frame.local(slot.into());
        let Type::ReturnAddress(entry) = address else {
            let complaint = format!("Register {slot} does not contain return address");
            return Err(verifier.class.mismatch(&complaint, address, "a return address"));
        };
        let Some(written) = active.written(entry.into()) else {
            return Err(Fault::verify("Illegal return from subroutine"));
        };
        let subroutine = self.subroutines.entry(entry.into()).or_default();
        let only_ret = *subroutine.ret.get_or_insert(verifier.pc);
        ensure!(only_ret == verifier.pc, "Multiple returns to single jsr");

        for caller in subroutine.callers.clone() {
            let State { frame: before, mut active } = self.states[&caller].clone();
            let inside = &verifier.frame;
            let local = |slot| match before.local(slot) {
                kept if !written.contains(&slot) && !kept.is_uninitialized() => kept,
                _ => inside.local(slot),
            };
            let locals = (0..before.locals.len().max(inside.locals.len())).map(local).collect();
            let frame = Frame { locals, stack: inside.stack.clone(), ..*inside };
            active.0.iter_mut().for_each(|(_, outer)| outer.extend(written));
            let next = verifier.after(caller)?;
            self.arrive(&mut verifier.class, next, &frame, &active)?;
        }
        Ok(())
    }
}
