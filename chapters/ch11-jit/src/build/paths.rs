//! Paths: how they part, meet, go round and leave.

use ch01_classfile::Kind;
use ch04_interpreter::form::Target;
use rustc_hash::FxHashMap;

use super::Builder;
use super::types::Fact;
use crate::bits::Bits;
use crate::ir::{BlockId, End, Graph, Id, Op, Position, State, Trap};

/// How often a loop is taken to go round, if there is no profile to say.
const USUAL_ROUNDS: f32 = 8.0;

/// One way through the method, as far as we have followed it.
#[derive(Clone)]
pub(super) struct Path {
    /// The block that it is adding to.
    pub(super) block: BlockId,
    /// The value in each slot.
    pub(super) slots: Vec<Option<Id>>,
    /// What the checks on the way have shown.
    pub(super) facts: FxHashMap<Id, Fact>,
}

impl Path {
    pub(super) fn new(block: BlockId, slots: u32) -> Path {
        Path { block, slots: vec![None; slots as usize], facts: FxHashMap::default() }
    }
}

impl Builder<'_> {
    /// Takes the current path away, to be carried on elsewhere.
    pub(super) fn take_path(&mut self) -> Path {
        std::mem::replace(&mut self.path, Path::new(Graph::ENTRY, 0))
    }

    /// How often we expect to be here.
    pub(super) fn frequency(&self) -> f32 {
        self.graph[self.path.block].frequency
    }

    /// Completes the step, and sends the path on to the next.
    pub(super) fn finish(&mut self, result: Option<Id>) -> Option<()> {
        let step = self.scope.outline.step(self.scope.step);
        if step.result.is_some() {
            self.path.slots[usize::from(step.dst)] = result;
        }
        self.go_to(self.scope.step + 1)
    }

    /// Sends the path to a step.
    pub(super) fn go_to(&mut self, target: Target) -> Option<()> {
        if !self.scope.outline.region.contains(&target) {
            let step = std::mem::replace(&mut self.scope.step, target);
            self.leave::<()>(Trap::LoopEnded);
            self.scope.step = step;
            return None;
        }
        let path = self.take_path();
        match self.scope.headers.get(&target) {
            Some((header, slots)) => {
                let arguments = slots.iter().map(|&slot| path.slots[slot].expect("it is live"));
                self.graph[path.block].end = End::Jump(*header, arguments.collect());
            }
            None => self.scope.waiting[target as usize].push(path),
        }
        None
    }

    /// Ends the path at a branch. We go on where `condition` holds, and return the other way.
    pub(super) fn fork(&mut self, condition: Id, chance: f32) -> Path {
        let frequency = self.frequency();
        let [yes, no] = [chance, 1.0 - chance].map(|it| self.graph.new_block(frequency * it));
        self.graph[self.path.block].end = End::Branch(condition, [yes, no]);
        self.path.block = yes;
        Path { block: no, ..self.path.clone() }
    }

    /// Builds `then` for when `condition` is `wanted`, and goes on for when it is not.
    pub(super) fn when(
        &mut self,
        (condition, wanted): (Id, bool),
        chance: f32,
        then: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        if let Some(bits) = self.graph.bits(condition) {
            return if (bits != 0) == wanted { then(self) } else { Some(()) };
        }
        let mut other = self.fork(condition, if wanted { chance } else { 1.0 - chance });
        if !wanted {
            std::mem::swap(&mut self.path, &mut other);
        }
        then(self);
        self.path = other;
        Some(())
    }

    /// Makes one path of those that have reached this step. A slot in which they differ becomes a
    /// parameter of a new block.
    pub(super) fn merge(&mut self, mut paths: Vec<Path>) -> Option<()> {
        if paths.len() <= 1 {
            self.path = paths.pop()?;
            return Some(());
        }
        let block =
            self.graph.new_block(paths.iter().map(|it| self.graph[it.block].frequency).sum());
        paths.iter().for_each(|path| self.graph[path.block].end = End::Jump(block, Vec::new()));
        let mut merged = Path::new(block, self.scope.outline.form.frame_slots);
        let common = |values: &[Id]| {
            let facts = paths.iter().zip(values).map(|(path, &value)| self.fact_on(path, value));
            facts.reduce(Fact::either).filter(|fact| *fact != Fact::default())
        };
        let shared = |&value: &Id| Some((value, common(&vec![value; paths.len()])?));
        merged.facts = paths[0].facts.keys().filter_map(shared).collect();
        let column =
            |slot: usize| paths.iter().map(|it| it.slots[slot].expect("it is live")).collect();
        let live = self.scope.outline.live_at(self.scope.step).iter();
        let columns: Vec<(usize, Vec<Id>)> = live.map(|slot| (slot, column(slot))).collect();
        let facts: Vec<_> = columns.iter().map(|(_, values)| common(values)).collect();
        for ((slot, values), fact) in columns.into_iter().zip(facts) {
            merged.slots[slot] = Some(values[0]);
            if values.iter().any(|&value| value != values[0]) {
                let phi = self.graph.new_parameter(block, self.graph[values[0]].kind);
                paths
                    .iter()
                    .zip(values)
                    .for_each(|(it, value)| self.graph.arguments_mut(it.block).push(value));
                merged.slots[slot] = Some(phi);
                merged.facts.extend(fact.map(|fact| (phi, fact)));
            }
        }
        self.path = merged;
        Some(())
    }

    // ANCHOR: open_loop
    /// Starts a loop. We have not yet seen what comes round, so every slot that it writes becomes
    /// a parameter.
    pub(super) fn open_loop(&mut self) {
        let (outline, step) = (self.scope.outline.clone(), self.scope.step);
        self.attempt(Op::BeforeLoop, None, &[]);
        let header = self.graph.new_block(match self.rounds() {
            0 => self.frequency() * USUAL_ROUNDS,
            rounds => (rounds as f32 * self.scope.scale).max(self.frequency()),
        });
        let is_written = |&slot: &usize| outline.loops[&step].contains(slot);
        let slots: Vec<usize> = outline.live_at(step).iter().filter(is_written).collect();
        let first: Vec<Id> = slots.iter().map(|&slot| self.get(slot as u16)).collect();
        for (&slot, &value) in slots.iter().zip(&first) {
            self.path.slots[slot] = Some(self.graph.new_parameter(header, self.graph[value].kind));
        }
        self.graph[self.path.block].end = End::Jump(header, first);
        self.path.block = header;
        self.scope.headers.insert(step, (header, slots));
        self.attempt(Op::Poll, None, &[]);
    }
    // ANCHOR_END: open_loop

    /// The interpreter's frames as they would be when this step begins.
    pub(super) fn state(&mut self) -> Box<State> {
        let outline = self.scope.outline.clone();
        self.state_of(outline.live_at(self.scope.step))
    }

    /// The frames as they would be while this step's callee runs.
    pub(super) fn state_in_call(&mut self) -> Box<State> {
        self.state_of(&self.scope.outline.live_across(self.scope.step))
    }

    fn state_of(&mut self, live: &Bits) -> Box<State> {
        let (scope, outline) = (&self.scope, &self.scope.outline);
        let step = outline.step(scope.step);
        let position = Position {
            method: outline.method,
            step: scope.step,
            word: outline.word_of(scope.step) as u32,
            bci: step.origin.bci,
            base: scope.base,
            result: step.result.map(|kind| (scope.base + step.dst, kind)),
            caller: scope.caller,
        };
        let own = live.iter().map(|slot| (scope.base + slot as u16, self.get(slot as u16)));
        let slots = scope.outer_slots.iter().copied().chain(own).collect();
        let is_covered = scope.is_covered || outline.handlers(scope.step).next().is_some();
        let position = self.graph.new_position(position);
        Box::new(State { position, is_covered, is_caught: false, slots, removed: Vec::new() })
    }

    pub(super) fn add_with_state(
        &mut self,
        op: Op,
        kind: Option<Kind>,
        inputs: &[Id],
        state: Box<State>,
    ) -> Id {
        let id = self.graph.new_node(op, kind, inputs);
        self.graph[id].state = Some(state);
        self.graph[self.path.block].body.push(id);
        id
    }

    // ANCHOR: guard
    /// Goes on only if `condition` is `wanted`.
    pub(super) fn guard(&mut self, condition: Id, wanted: bool, trap: Trap) -> Option<()> {
        match self.graph.bits(condition) {
            Some(bits) if (bits != 0) != wanted => return self.leave(trap),
            Some(_) => {}
            None => _ = self.attempt(Op::Guard(wanted, trap), None, &[condition]),
        }
        Some(())
    }
    // ANCHOR_END: guard

    /// Ends the path, and leaves this step to the lower tiers.
    pub(super) fn leave<T>(&mut self, trap: Trap) -> Option<T> {
        self.graph[self.path.block].end = End::Leave(trap, self.state());
        None
    }
}
