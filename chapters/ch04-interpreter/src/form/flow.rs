//! Which bytecode to translate next, and where each jump will land.
//!
//! We translate only what can be reached, lowest offset first, so the steps come out in the order
//! of the bytecode and the depth of the stack is always known on arrival.

use std::collections::{BTreeMap, BTreeSet};

use ch01_classfile::{Code, FormatError, Instruction, Instructions, Kind};
use rustc_hash::FxHashMap;

use super::{Catch, Op, Origin, Reg, Step, Target};

/// The longest loop test that is worth repeating at the bottom of its loop.
const MAX_INVERTED: usize = 4;

/// A place that is jumped to. Until the end, a jump's [`Target`] is the index of one of these.
struct Label {
    depth: usize,
    step: Option<Target>,
    /// Its offset in the bytecode, if it has one.
    bci: Option<u16>,
}

/// One call of a subroutine, which gets its own copy of the subroutine's code.
struct Call {
    entry: u16,
    /// The local in which it keeps its return address.
    local: Option<Reg>,
    returns_to: Origin,
}

pub(super) struct Flow<'a> {
    code: Code<'a>,
    /// For each offset, the last from which something jumps there.
    last_jump_to: Vec<Option<u16>>,
    labels: Vec<Label>,
    /// The step to which a label was most recently bound.
    last_bound: usize,
    named: FxHashMap<Origin, Target>,
    waiting: BTreeSet<Origin>,
    /// The label of each row of the exception table that is in use, by copy and then by row.
    handlers: BTreeMap<(u16, usize), Catch>,
    /// Copy `n` of the code belongs to call `n - 1`.
    calls: Vec<Call>,
}

impl<'a> Flow<'a> {
    pub(super) fn new(code: Code<'a>) -> Result<Flow<'a>, FormatError> {
        let mut last_jump_to = vec![None; code.bytecode.len() + 1];
        let mut mark = |from, to: usize| last_jump_to.get_mut(to).map(|last| *last = Some(from));
        code.exception_table.iter().for_each(|row| _ = mark(0, row.handler.into()));
        for decoded in code.instructions() {
            let (from, instruction) = decoded?;
            instruction.targets().for_each(|to| _ = mark(from as u16, to));
        }
        let (named, waiting, handlers) = Default::default();
        Ok(Flow {
            code,
            last_jump_to,
            labels: Vec::new(),
            last_bound: 0,
            named,
            waiting,
            handlers,
            calls: Vec::new(),
        })
    }

    /// Whether more than one path may lead to this offset.
    pub(super) fn is_target(&self, bci: usize) -> bool {
        self.last_jump_to[bci].is_some()
    }

    /// The label for a place that is reached with `depth` entries on the stack.
    pub(super) fn reach(&mut self, origin: Origin, depth: usize) -> Target {
        *self.named.entry(origin).or_insert_with(|| {
            self.waiting.insert(origin);
            self.labels.push(Label { depth, step: None, bci: Some(origin.bci) });
            self.labels.len() as Target - 1
        })
    }

    /// A label for a step that no bytecode jumps to.
    pub(super) fn label_step(&mut self, step: usize) -> Target {
        self.labels.push(Label { depth: 0, step: Some(step as Target), bci: None });
        self.labels.len() as Target - 1
    }

    /// The next place to translate from.
    pub(super) fn next(&self) -> Option<Origin> {
        self.waiting.first().copied()
    }

    /// Says that a place's steps come next, and gives the depth there. `None` if it is done.
    pub(super) fn bind(&mut self, origin: Origin, steps: &mut Vec<Step>) -> Option<usize> {
        let label = self.waiting.remove(&origin).then(|| self.named[&origin])?;
        // A jump to here is needless, unless a place that has no steps is bound just after it.
        if self.last_bound < steps.len() {
            steps.pop_if(|last| last.op == Op::Jump(label));
        }
        self.last_bound = steps.len();
        self.labels[label as usize].step = Some(steps.len() as Target);
        Some(self.labels[label as usize].depth)
    }

    /// Ends a path with a jump. A loop's jump back to its test would only be followed by that
    /// test's own jump, so we repeat the test here, reversed, and go straight back to the body.
    pub(super) fn jump(&mut self, mut jump: Step, steps: &mut Vec<Step>, invert: bool) {
        let Op::Jump(label) = jump.op else { return steps.push(jump) };
        let start = self.labels[label as usize].step.filter(|_| invert).map(|step| step as usize);
        let test = start.and_then(|start| {
            let header = steps[start..].iter().take(MAX_INVERTED);
            let mut straight = header.take_while(|step| step.op.falls_through());
            Some(start..=start + straight.position(|step| matches!(step.op, Op::Branch { .. }))?)
        });
        let ends_loop = |last: &Step| last.op.targets().all(|exit| self.is_outside(label, exit));
        if let Some(test) =
            test.filter(|it| it.end() + 1 < steps.len() && ends_loop(&steps[*it.end()]))
        {
            let body = self.label_step(test.end() + 1);
            steps.extend_from_within(test);
            if let Some(Op::Branch { test, target, .. }) = steps.last_mut().map(|last| &mut last.op)
            {
                (jump.op, jump.live) = (Op::Jump(*target), Reg::MAX);
                (*test, *target) = (test.negated(), body);
            }
        }
        steps.push(jump);
    }

    /// Whether `label` is outside the loop that starts at `top`. To repeat a test that stays inside
    /// would give the loop a second way in, which compilers dislike.
    fn is_outside(&self, top: Target, label: Target) -> bool {
        let [top, bci] = [top, label].map(|it| self.labels[it as usize].bci);
        let bottom = top.and_then(|top| self.last_jump_to[usize::from(top)]);
        bci.is_some() && !(top..=bottom).contains(&bci)
    }

    /// Makes sure of the handlers that cover these steps.
    pub(super) fn cover(&mut self, steps: &[Step]) {
        for (index, row) in self.code.exception_table.iter().enumerate() {
            let covered = |origin: &Origin| (row.start..row.end).contains(&origin.bci);
            let origins = steps.iter().map(|step| step.origin).filter(covered);
            for Origin { copy, .. } in origins.filter(|origin| origin.copy != u16::MAX) {
                if !self.handlers.contains_key(&(copy, index)) {
                    let at = |bci| Origin { copy, bci };
                    let target = self.reach(at(row.handler), 1);
                    let covers = at(row.start)..at(row.end);
                    self.handlers
                        .insert((copy, index), Catch { covers, class: row.catch_type, target });
                }
            }
        }
    }

    /// The calls that are in progress in a copy of the code, innermost first.
    fn active_calls(&self, copy: u16) -> impl Iterator<Item = &Call> {
        let call = |copy: u16| self.calls.get(usize::from(copy).checked_sub(1)?);
        std::iter::successors(call(copy), move |inner| call(inner.returns_to.copy))
    }

    /// Where a `jsr` goes: to the copy of the subroutine that returns to `next`.
    pub(super) fn call(&mut self, entry: usize, mut next: Origin) -> Result<Origin, FormatError> {
        let local = match Instructions::at(self.code.bytecode, entry).next().transpose()? {
            Some((_, Instruction::Store(Kind::Reference, local))) => Some(local),
            Some((_, Instruction::Stack(ch01_classfile::instruction::StackOp::Pop))) => None,
            _ if next.copy == 0 => None,
            _ => return Err(FormatError::new(entry, "A subroutine must first store its address")),
        };
        let entry = entry as u16;
        // Subroutines cannot recurse. If this one seems to be in progress, it was left by a jump.
        let abandoned = self.active_calls(next.copy).find(|call| call.entry == entry);
        next.copy = abandoned.map_or(next.copy, |call| call.returns_to.copy);
        let index =
            self.calls.iter().position(|call| call.returns_to == next).unwrap_or_else(|| {
                self.calls.push(Call { entry, local, returns_to: next });
                self.calls.len() - 1
            });
        if index >= 4096 {
            return Err(FormatError::new(entry.into(), "Subroutines are nested too deeply"));
        }
        Ok(Origin { copy: index as u16 + 1, bci: entry })
    }

    /// Where a `ret` through `local` goes.
    pub(super) fn return_from(&self, at: Origin, local: Reg) -> Result<Origin, FormatError> {
        // Wherever the outermost call has put its address, a `ret` that is nobody else's is its.
        let is_meant = |call: &&Call| call.local == Some(local) || call.returns_to.copy == 0;
        let call = self.active_calls(at.copy).find(is_meant);
        call.map(|call| call.returns_to)
            .ok_or_else(|| FormatError::new(at.bci.into(), "Illegal ret"))
    }

    /// Replaces every label by the index of its step, and returns the exception table.
    pub(super) fn finish(self, steps: &mut [Step], last_resort: Option<Catch>) -> Vec<Catch> {
        let mut catches: Vec<_> = self.handlers.into_values().chain(last_resort).collect();
        let jumps = steps.iter_mut().flat_map(|step| step.op.targets_mut());
        for target in jumps.chain(catches.iter_mut().map(|catch| &mut catch.target)) {
            *target = self.labels[*target as usize].step.expect("every label has been bound");
        }
        // A jump to a return might as well be that return.
        for index in 0..steps.len() {
            if let Op::Jump(target) = steps[index].op
                && let Op::Return(..) = steps[target as usize].op
            {
                steps[index] = steps[target as usize].clone();
            }
        }
        catches
    }
}
