//! What must be known of a method before we walk through it: in what order to take its steps, where
//! its loops are, and which slots are still wanted at each step.

use std::ops::{Deref, RangeInclusive};

use ch01_classfile::{Instruction, Kind};
use ch04_interpreter::form::{Op, Operand, Reg, Target};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bits::Bits;
use crate::ir::Trap;
use crate::profile::Dossier;
use crate::source::{Source, numbered};

/// A method, or one loop of it, ready to be built.
pub(super) struct Outline {
    source: Source,
    /// The steps that we compile. A jump to any other leaves.
    pub(super) region: RangeInclusive<Target>,
    /// The steps whose handlers we compile.
    catching: Vec<Target>,
    /// The steps that can be reached, each after all that lead forward to it.
    pub(super) order: Vec<Target>,
    /// The top of each loop, and the slots that the loop writes.
    pub(super) loops: FxHashMap<Target, Bits>,
    /// For each step, the slots whose values may yet be read when it begins.
    live: Vec<Bits>,
}

impl Deref for Outline {
    type Target = Source;

    fn deref(&self) -> &Source {
        &self.source
    }
}

impl Outline {
    /// Outlines a method, or the loop that starts at `header`. It refuses a loop with two ways in,
    /// which no Java compiler writes.
    pub(super) fn new(source: Source, header: Option<Target>) -> Option<Outline> {
        let whole = 0..=source.form.steps.len() as Target - 1;
        let region = header.map_or(whole, |header| source.loop_at(header));
        let (order, loops, live) = (Vec::new(), FxHashMap::default(), liveness(&source));
        let catching = Dossier::of(&source.method).trapped(Trap::Uncaught);
        let mut outline = Outline { source, region, catching, order, loops, live };
        let jumps_back = outline.sort();
        outline.find_loops(&jumps_back).map(|()| outline)
    }

    /// Whether a path may go from this step to its handlers.
    pub(super) fn may_catch(&self, step: Target) -> bool {
        self.catching.contains(&step)
    }

    fn next(&self, step: Target) -> impl Iterator<Item = Target> {
        let handlers = self.may_catch(step).then(|| self.handlers(step)).into_iter().flatten();
        handlers.chain(self.successors(step)).filter(|next| self.region.contains(next))
    }

    /// Puts the steps in reverse postorder, and returns the jumps that go against it.
    fn sort(&mut self) -> Vec<(Target, Target)> {
        let mut is_open = vec![None; self.form.steps.len()];
        let (mut order, mut jumps_back) = (Vec::new(), Vec::new());
        let start = *self.region.start();
        let mut stack = vec![(start, self.next(start))];
        is_open[start as usize] = Some(true);
        while let Some((step, rest)) = stack.last_mut() {
            match rest.next().map(|next| (next, is_open[next as usize])) {
                Some((next, None)) => {
                    is_open[next as usize] = Some(true);
                    stack.push((next, self.next(next)));
                }
                Some((next, Some(true))) => jumps_back.push((*step, next)),
                Some(_) => {}
                None => {
                    is_open[*step as usize] = Some(false);
                    order.push(*step);
                    stack.pop();
                }
            }
        }
        drop(stack);
        order.reverse();
        self.order = order;
        jumps_back
    }

    fn find_loops(&mut self, jumps_back: &[(Target, Target)]) -> Option<()> {
        let count = if jumps_back.is_empty() { 0 } else { self.form.steps.len() };
        let mut predecessors = vec![SmallVec::<Target, 2>::new(); count];
        for &step in self.order.iter().take(count) {
            self.next(step).for_each(|next| predecessors[next as usize].push(step));
        }
        for &(latch, header) in jumps_back {
            let empty = Bits::below(self.form.frame_slots as usize);
            let written = self.loops.entry(header).or_insert(empty);
            let (mut seen, mut waiting) = (Bits::below(count), vec![header, latch]);
            while let Some(index) = waiting.pop() {
                let step = self.source.step(index);
                step.result.inspect(|_| written.insert(step.dst.into()));
                if self.catching.contains(&index) && self.source.handlers(index).next().is_some() {
                    written.insert(self.source.form.stack_base.into());
                }
                if index != header && !seen.contains(index as usize) {
                    (index != *self.region.start()).then_some(())?;
                    seen.insert(index as usize);
                    waiting.extend(&predecessors[index as usize]);
                }
            }
        }
        Some(())
    }

    /// The slots that are wanted when a step begins.
    pub(super) fn live_at(&self, step: Target) -> &Bits {
        &self.live[step as usize]
    }

    /// The slots that are wanted after a call, whether it returns or throws, and that it keeps.
    pub(super) fn live_across(&self, step: Target) -> Bits {
        live_across(&self.source, &self.live, step)
    }

    /// The kind of value in each slot at a step. Verified code agrees on every path about those
    /// that are live, so the first path that we find will do.
    pub(super) fn kinds_at(&self, wanted: Target) -> Vec<Kind> {
        let mut kinds = vec![Kind::Int; self.form.frame_slots as usize];
        numbered(self.method.argument_kinds())
            .for_each(|(slot, kind)| kinds[usize::from(slot)] = kind);
        let (mut seen, mut waiting) = (Bits::below(self.live.len()), vec![(0, kinds)]);
        loop {
            let (index, mut kinds) = waiting.pop().expect("every step can be reached");
            if index == wanted {
                return kinds;
            }
            if seen.contains(index as usize) {
                continue;
            }
            seen.insert(index as usize);
            for handler in self.handlers(index) {
                let mut caught = kinds.clone();
                caught[usize::from(self.form.stack_base)] = Kind::Reference;
                waiting.push((handler, caught));
            }
            let step = self.step(index);
            let moved =
                if let Op::Move(from) = step.op { Some(kinds[usize::from(from)]) } else { None };
            moved.or(step.result).inspect(|&kind| kinds[usize::from(step.dst)] = kind);
            waiting.extend(self.successors(index).map(|next| (next, kinds.clone())));
        }
    }
}

/// Works backwards, again and again, until no step finds another slot to be live.
fn liveness(source: &Source) -> Vec<Bits> {
    let steps = 0..source.form.steps.len() as Target;
    let reads: Vec<_> = steps.clone().map(|step| reads(source, step)).collect();
    let mut live = vec![Bits::below(source.form.frame_slots as usize); steps.len()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for step in steps.clone().rev() {
            let mut slots = live_across(source, &live, step);
            reads[step as usize].iter().for_each(|&slot| slots.insert(slot.into()));
            has_changed |= slots != live[step as usize];
            live[step as usize] = slots;
        }
    }
    live
}

fn live_across(source: &Source, live: &[Bits], index: Target) -> Bits {
    let (mut slots, step) = (Bits::below(source.form.frame_slots as usize), source.step(index));
    source.successors(index).for_each(|next| slots.add_all(&live[next as usize]));
    step.result.inspect(|_| slots.remove(step.dst.into()));
    // A handler starts with an empty stack, but for its exception.
    let is_local = |&slot: &usize| slot < source.form.stack_base.into();
    let handled = source.handlers(index).flat_map(|handler| live[handler as usize].iter());
    handled.filter(is_local).for_each(|slot| slots.insert(slot));
    slots
}

/// The slots that a step reads.
fn reads(source: &Source, step: Target) -> SmallVec<Reg, 4> {
    use Op::*;
    let (first, second, third) = match source.step(step).op {
        Invoke(call) => return source.arguments(step, call).map(|(slot, _)| slot).collect(),
        MultiNewArray { lengths } => return (lengths..).take(dimensions(source, step)).collect(),
        Const(_) | Ldc | OwnClass | Jump(_) | GetStatic | New => (None, None, None),
        Move(it) | Negate(_, it) | Convert(_, _, it) | Switch { key: it, .. } => {
            (Some(it), None, None)
        }
        PutStatic { value: it } | GetField { object: it } | ArrayLength(it) => {
            (Some(it), None, None)
        }
        NewArray { length: it } | CheckCast(it) | InstanceOf(it) => (Some(it), None, None),
        Throw(it) | MonitorEnter(it) | MonitorExit(it) => (Some(it), None, None),
        Binary(_, _, left, right) | Compare { left, right, .. } => (Some(left), None, Some(right)),
        Branch { left, right, .. } => (Some(left), None, Some(right)),
        PutField { object, value } => (Some(object), Some(value), None),
        ArrayLoad { array, index, .. } => (Some(array), None, Some(index)),
        ArrayStore { array, index, value, .. } => (Some(array), Some(value), Some(index)),
        Return(_, value) => (None, None, Some(value)),
    };
    let third = if let Some(Operand::Reg(slot)) = third { Some(slot) } else { None };
    [first, second, third].into_iter().flatten().collect()
}

/// The number of lengths that a `multianewarray` takes.
pub(super) fn dimensions(source: &Source, step: Target) -> usize {
    if let Instruction::MultiANewArray(_, count) = source.instruction(step) {
        count.into()
    } else {
        1
    }
}
