//! The passes. Each takes a graph and leaves one that does the same, and does it faster.
//!
//! Cranelift chooses instructions and registers, and knows the tricks of arithmetic. What it cannot
//! know is Java: that two fields never overlap, that an array's length never changes, that nobody
//! else can see an object. That is what these are for.

pub mod escape;
pub mod fold;
pub mod hoist;
pub mod loads;
pub mod locks;
pub mod number;
pub mod ranges;
pub mod select;
pub mod tidy;
pub mod unroll;
pub mod vectorize;

use ch03_runtime::flag::Flag;

use crate::flags;
use crate::ir::{BlockId, Graph, Id, Op, State, Trap};
use crate::profile::Dossier;

/// A pass: its name, what it does, and the flag that turns it off.
#[derive(Clone, Copy)]
pub struct Pass(pub &'static str, pub fn(&mut Graph), pub Option<&'static Flag<bool>>);

/// The passes, in the order in which they run. A VM may have others in its extensions.
#[derive(Clone)]
pub struct Pipeline(pub Vec<Pass>);

impl Default for Pipeline {
    fn default() -> Pipeline {
        let number = Pass("number", number::run, None);
        let loads = Pass("loads", loads::run, None);
        // ANCHOR: pipeline
        Pipeline(vec![
            number,
            loads,
            number,
            Pass("escape", escape::run, Some(&flags::DO_ESCAPE_ANALYSIS)),
            Pass("locks", locks::run, Some(&flags::ELIMINATE_LOCKS)),
            Pass("hoist", hoist::run, Some(&flags::USE_LOOP_PREDICATE)),
            Pass("ranges", ranges::run, Some(&flags::RANGE_CHECK_ELIMINATION)),
            loads,
            number,
            Pass("select", select::run, None),
            Pass("vectorize", vectorize::run, Some(&flags::USE_SUPER_WORD)),
            Pass("unroll", unroll::run, None),
        ])
        // ANCHOR_END: pipeline
    }
}

impl Pipeline {
    /// Runs every pass that is turned on, and shows `watch` the graph after each.
    pub fn run(&self, graph: &mut Graph, mut watch: impl FnMut(&'static str, &Graph)) {
        tidy::run(graph);
        watch("build", graph);
        for Pass(name, pass, _) in self.0.iter().filter(|it| it.2.is_none_or(Flag::get)) {
            pass(graph);
            tidy::run(graph);
            watch(name, graph);
        }
        tidy::finish(graph);
    }
}

/// The state in which a loop is entered, unless a guard there has already failed in this way.
fn state_before(graph: &Graph, before: BlockId, trap: Trap) -> Option<Box<State>> {
    let last = graph[before].body.iter().rfind(|&&id| graph[id].op == Op::BeforeLoop)?;
    let state = graph[*last].state.as_ref()?;
    let position = &graph[state.position];
    (!Dossier::of(&position.method).has_trapped(position.step, trap)).then(|| state.clone())
}

/// Adds a guard to the end of a block.
fn append_guard(graph: &mut Graph, block: BlockId, op: Op, condition: Id, state: Box<State>) {
    let guard = graph.new_node(op, None, &[condition]);
    graph[guard].state = Some(state);
    graph[block].body.push(guard);
}

/// The block of every node that is in one.
fn homes(graph: &Graph, order: &[BlockId]) -> Vec<Option<BlockId>> {
    let mut homes = vec![None; graph.node_count()];
    for &block in order {
        let nodes = graph[block].parameters.iter().chain(&graph[block].body);
        nodes.for_each(|id| homes[id.index()] = Some(block));
    }
    homes
}
