//! Hoisting: what is the same every time round a loop is done once, before it.
//!
//! That goes for a load too, if nothing in the loop writes its field or synchronises. (So a loop
//! that waits on a flag which is not `volatile` reads it once, and waits for ever.) And it goes for
//! a guard. One that fails early might never have been reached, but leaving is always allowed: it
//! costs only time, and the next compilation keeps that loop's guards where they were.

use ch01_classfile::instruction::Operator;
use rustc_hash::FxHashSet;

use super::loads::Writes;
use crate::ir::{BlockId, End, Flow, Graph, Id, Loop, Op, Order, Trap};

/// Blocks that run in a smaller share of a loop's rounds are not worth the registers.
const MIN_SHARE: f32 = 0.3;

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    let mut homes = super::homes(graph, &flow.order);
    flow.loops.iter().for_each(|it| hoist(graph, it, &mut homes));
}

fn hoist(graph: &mut Graph, it: &Loop, homes: &mut [Option<BlockId>]) {
    let writes = Writes::of(graph, &it.blocks);
    let entry = super::state_before(graph, it.before, Trap::Hoisted);
    // The values that are tested inside the loop. Using one may be safe only because of the test.
    let mut tested = FxHashSet::default();
    for &block in &it.blocks {
        let is_common = graph[block].frequency >= graph[it.header].frequency * MIN_SHARE;
        for id in std::mem::take(&mut graph[block].body) {
            let (op, inputs) = (graph[id].op, &graph[id].inputs);
            // ANCHOR: may_move
            let is_outside =
                |input: &Id| homes[input.index()].is_none_or(|home| !it.blocks.contains(&home));
            let may_move = match op {
                Op::Guard(..) => entry.is_some(),
                Op::Load(place, Order::Plain) => !writes.include(place),
                _ => op.is_pure(),
            };
            // ANCHOR_END: may_move
            // An array that was made here is checked against the length that it was made with.
            let is_tested = |input: &Id| match graph[*input].op {
                Op::NewArray(_) if tested.contains(&graph[*input].inputs[0]) => true,
                _ => tested.contains(input),
            };
            let is_safe = !(may_fault(op) && inputs.iter().any(is_tested));
            if !(is_common && may_move && is_safe && inputs.iter().all(is_outside)) {
                if let Op::Guard(..) = op {
                    note_test(graph, inputs[0], &mut tested);
                }
                graph[block].body.push(id);
                continue;
            }
            // ANCHOR: move
            if let Op::Guard(wanted, _) = op {
                (graph[id].op, graph[id].state) = (Op::Guard(wanted, Trap::Hoisted), entry.clone());
            }
            graph[it.before].body.push(id);
            homes[id.index()] = Some(it.before);
            // ANCHOR_END: move
        }
        if let End::Branch(condition, _) = graph[block].end {
            note_test(graph, condition, &mut tested);
        }
    }
}

/// Whether an operation would crash on inputs that had not been checked.
fn may_fault(op: Op) -> bool {
    matches!(op, Op::Binary(Operator::Div | Operator::Rem))
        || matches!(
            op,
            Op::Load(..) | Op::ClassOf | Op::Length | Op::Virtual(_) | Op::Admits | Op::SameBytes
        )
}

/// Notes the values that a condition is about.
fn note_test(graph: &Graph, id: Id, tested: &mut FxHashSet<Id>) {
    let op = graph[id].op;
    let is_question = matches!(op, Op::Test(_) | Op::Below | Op::Extends(..) | Op::Cached(_));
    // A question about nothing but constants has yet to be folded, and may guard dead code.
    if is_question && graph[id].inputs.iter().all(|&input| graph.bits(input).is_some()) {
        tested.extend(&graph[id].inputs);
    }
    if graph.bits(id).is_none()
        && tested.insert(id)
        && (is_question || matches!(op, Op::ClassOf | Op::Length))
    {
        graph[id].inputs.iter().for_each(|&input| note_test(graph, input, tested));
    }
}
