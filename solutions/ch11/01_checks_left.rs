//! Solution: finding the range checks that are still inside loops.

use std::collections::BTreeSet;

use ch03_runtime::Frame;
use ch11_jit::ir::{Flow, Graph, Op, State};

/// The line of Java at which a state has its innermost frame.
fn line_of(graph: &Graph, state: &State) -> u16 {
    let position = &graph[state.position];
    let frame = Frame { method: position.method, bci: position.bci };
    frame.line().expect("javac has recorded the lines")
}

/// The lines that have a range check inside one of the graph's loops.
pub fn checks_left(graph: &Graph) -> BTreeSet<u16> {
    // SOLUTION
    let flow = Flow::of(graph);
    let blocks = flow.loops.iter().flat_map(|it| &it.blocks);
    blocks
        .flat_map(|&block| &graph[block].body)
        .map(|&id| &graph[id])
        .filter(|node| matches!(node.op, Op::Guard(..)) && graph[node.inputs[0]].op == Op::Below)
        .filter_map(|guard| guard.state.as_deref())
        .map(|state| line_of(graph, state))
        .collect()
    // STARTER
    // todo!("find the range checks in the {} loops of\n{graph:#}", Flow::of(graph).loops.len())
    // END
}

#[path = "../../exercises/ch11/tests/01_checks_left.rs"]
mod tests;
