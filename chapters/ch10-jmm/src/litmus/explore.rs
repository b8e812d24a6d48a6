//! Running a test in every possible way, on an imaginary machine.
//!
//! The machine's state is small, and there are only a few moves from each. So we search the graph
//! of states breadth first, and each state with no moves left is an outcome.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use rustc_hash::FxHashSet;

use super::{Kind, Op, Test, Variable};

/// A test with more states than this is refused.
const LIMIT: usize = 300_000;

// ANCHOR: model
/// What a machine does with a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Every thread sees it at once.
    Sequential,
    /// It waits in its thread's buffer, from which stores leave in order. This is x86.
    StoreBuffers,
    /// It may also overtake stores to other variables, as a compiler or an ARM may make it.
    Reordered,
}
// ANCHOR_END: model

// ANCHOR: state
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// Memory, and the threads' locals.
    values: Vec<i32>,
    is_locked: bool,
    /// Each thread's next line.
    lines: Vec<usize>,
    /// Each thread's stores that have yet to reach memory, oldest first.
    buffers: Vec<Vec<(Variable, i32)>>,
}
// ANCHOR_END: state

/// A thread's number, and what it did. That is empty if no other thread could care.
type Move = (usize, String);

/// Each outcome, with one of the shortest interleavings that gives it.
pub struct Outcomes<'t> {
    test: &'t Test,
    found: BTreeMap<Vec<i32>, Vec<Move>>,
}

impl Test {
    // ANCHOR: explore
    /// Finds every outcome that a model allows.
    pub fn explore(&self, model: Model) -> Result<Outcomes<'_>, String> {
        let (mut seen, mut found) = (FxHashSet::default(), BTreeMap::new());
        let mut queue = VecDeque::from([(self.start(), Vec::new())]);
        while let Some((state, path)) = queue.pop_front() {
            let moves = self.moves(&state, model);
            if moves.is_empty() {
                let outcome = self.watched.iter().map(|&it| state.values[it]).collect();
                found.entry(outcome).or_insert(path.clone());
            }
            for (next, step) in moves.into_iter().filter(|(next, _)| seen.insert(next.clone())) {
                queue.push_back((next, [&path[..], &[step]].concat()));
            }
            if seen.len() > LIMIT {
                return Err(format!("the test has more than {LIMIT} states"));
            }
        }
        Ok(Outcomes { test: self, found })
    }
    // ANCHOR_END: explore

    fn start(&self) -> State {
        let (values, count) = (vec![0; self.variables.len()], self.threads.len());
        State { values, is_locked: false, lines: vec![0; count], buffers: vec![vec![]; count] }
    }

    // ANCHOR: moves
    /// All that can happen next: any thread runs a line, or lets a store out of its buffer.
    fn moves(&self, state: &State, model: Model) -> Vec<(State, Move)> {
        let mut moves = Vec::new();
        for (thread, buffer) in state.buffers.iter().enumerate() {
            let mut next = state.clone();
            moves.extend(self.run(&mut next, thread, model).map(|what| (next, (thread, what))));
            for (index, &(variable, value)) in buffer.iter().enumerate() {
                let is_ahead = |it: &(Variable, i32)| model != Model::Reordered || it.0 == variable;
                if !buffer[..index].iter().any(is_ahead) {
                    let mut next = state.clone();
                    next.buffers[thread].remove(index);
                    next.values[variable] = value;
                    moves.push((next, (thread, format!("{} reaches memory", self.name(variable)))));
                }
            }
        }
        moves
    }
    // ANCHOR_END: moves

    /// Runs a thread's next line, unless it has none or must wait, and says what it did.
    fn run(&self, state: &mut State, thread: usize, model: Model) -> Option<String> {
        let State { values, is_locked, lines, buffers } = state;
        let (op, buffer) = (*self.threads[thread].get(lines[thread])?, &mut buffers[thread]);
        lines[thread] += 1;
        Some(match op {
            // ANCHOR: access
            Op::Load(local, from) => {
                let own = buffer.iter().rfind(|(variable, _)| *variable == from);
                values[local] = own.map_or(values[from], |&(_, value)| value);
                format!("read {}: {}", self.name(from), values[local])
            }
            Op::Store(to, local, constant) => {
                let value = local.map_or(0, |it| values[it]).wrapping_add(constant);
                if model == Model::Sequential || self.variables[to].1 == Kind::Volatile {
                    buffer.is_empty().then(|| values[to] = value)?;
                } else {
                    buffer.push((to, value));
                }
                format!("{} = {value}", self.name(to))
            }
            Op::Fence | Op::Lock | Op::Unlock if !buffer.is_empty() => return None,
            // ANCHOR_END: access
            Op::Fence => "fence".into(),
            Op::Lock if *is_locked => return None,
            Op::Lock | Op::Unlock => {
                *is_locked = op == Op::Lock;
                if *is_locked { "lock" } else { "unlock" }.into()
            }
            Op::If(local, wanted, end) if values[local] != wanted => {
                lines[thread] = end;
                String::new()
            }
            Op::If(..) | Op::EndIf => String::new(),
        })
    }
}

impl Outcomes<'_> {
    /// Each outcome, written as `a=0 b=1`.
    pub fn names(&self) -> Vec<String> {
        let name = |values: &Vec<i32>| {
            let pairs = self.test.watched.iter().zip(values);
            let pairs = pairs.map(|(&it, value)| format!("{}={value}", self.test.name(it)));
            pairs.collect::<Vec<_>>().join(" ")
        };
        self.found.keys().map(name).collect()
    }

    /// Leaves out the outcomes that `other` has too.
    pub fn beyond(mut self, other: &Outcomes<'_>) -> Self {
        self.found.retain(|outcome, _| !other.found.contains_key(outcome));
        self
    }
}

/// Each outcome, and beneath it its interleaving, with a column for each thread.
impl fmt::Display for Outcomes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, moves) in self.names().iter().zip(self.found.values()) {
            writeln!(f, "{name}")?;
            for (thread, what) in moves.iter().filter(|(_, what)| !what.is_empty()) {
                writeln!(f, "{:1$}{what}", "", 4 + 26 * thread)?;
            }
        }
        Ok(())
    }
}
