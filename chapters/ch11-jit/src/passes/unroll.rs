//! Unrolling: a small loop spends much of its time on counting and polling.
//!
//! We put a second loop in front of it, which does several rounds at a go for as long as more than
//! that many are left. The original does the last few, so nothing after it has to change.

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use rustc_hash::FxHashMap;

use super::fold::LESS;
use super::ranges::{Counter, counter};
use crate::flags;
use crate::ir::{BlockId, End, Flow, Graph, Id, Loop, Math, Op};

/// The rounds to do at a go.
const FACTOR: i64 = 4;
/// A loop that is expected to go round fewer times would seldom use the copies.
const MIN_ROUNDS: f32 = 16.0;

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    for it in &flow.loops {
        let is_small =
            graph[it.header].body.len() * FACTOR as usize <= flags::LOOP_UNROLL_LIMIT.get();
        if is_small && let Some(counter) = simple_counter(graph, &flow, it) {
            let always = graph.int(1);
            put_in_front(graph, (it, &counter), (FACTOR, always), |graph, block, values| {
                let copy = |values, round| copy_round(graph, it, block, values, round == 0);
                (0..FACTOR).fold(values, copy)
            });
        }
    }
}

/// The counter of a long loop that is one block, and that leaves only when it has finished counting.
pub(super) fn simple_counter(graph: &Graph, flow: &Flow, it: &Loop) -> Option<Counter> {
    let (body, homes) = (&graph[it.header], super::homes(graph, &it.blocks));
    let is_simple = |&id: &Id| graph[id].state.is_none() || graph[id].op == Op::Poll;
    let is_long = body.frequency >= graph[it.before].frequency * MIN_ROUNDS;
    let is_one_block = matches!(it.blocks[..], [_, latch] if graph[latch].body.is_empty());
    (is_one_block && is_long && body.body.iter().all(is_simple)).then_some(())?;
    let counter = counter(graph, flow, it, |id| homes[id.index()].is_none())?;
    (counter.tested_at.is_none() && counter.stride.abs() < 1 << 16).then_some(counter)
}

/// Makes the loop in front, which does so many `rounds` at a go if `is_allowed`. `go` fills its
/// block: it is given the values that a go starts with, and returns the next one's.
pub(super) fn put_in_front(
    graph: &mut Graph,
    (it, counter): (&Loop, &Counter),
    (rounds, is_allowed): (i64, Id),
    go: impl FnOnce(&mut Graph, BlockId, Vec<Id>) -> Vec<Id>,
) {
    let (outer, frequency) =
        (graph[it.before].frequency, graph[it.header].frequency / rounds as f32);
    let [top, body, latch] = [frequency; 3].map(|it| graph.new_block(it));
    let [start, skip, done, rest] = [outer; 4].map(|it| graph.new_block(it));
    let phis = graph[it.header].parameters.clone();
    let like_phis = |graph: &mut Graph, block| -> Vec<Id> {
        phis.iter().map(|&phi| graph.new_parameter(block, graph[phi].kind)).collect()
    };
    let index = phis.iter().take_while(|&&phi| phi != counter.phi).count();
    let bound = bound(graph, it.before, counter, rounds);
    let has_room = |graph: &mut Graph, block, value| {
        let order = if counter.stride > 0 { [value, bound] } else { [bound, value] };
        graph.append(block, Op::Test(LESS), Kind::Int, &order)
    };

    let first = graph[it.before].end.inputs().to_vec();
    let conditions = [has_room(graph, it.before, first[index]), is_allowed];
    let enters = graph.append(it.before, Op::Binary(Operator::And), Kind::Int, &conditions);
    graph[it.before].end = End::Branch(enters, [start, skip]);
    graph[start].end = End::Jump(top, first.clone());
    graph[skip].end = End::Jump(rest, first);
    graph[top].end = End::Jump(body, Vec::new());
    let values = like_phis(graph, top);
    let values = go(graph, body, values);
    graph[body].end = End::Branch(has_room(graph, body, values[index]), [latch, done]);
    graph[latch].end = End::Jump(top, values.clone());
    graph[done].end = End::Jump(rest, values);
    graph[rest].end = End::Jump(it.header, like_phis(graph, rest));
}

/// While the counter falls short of this, it will still fall short of the limit after a whole go.
fn bound(graph: &mut Graph, block: BlockId, counter: &Counter, rounds: i64) -> Id {
    let (clamp, extreme) =
        if counter.stride > 0 { (Math::Max, i32::MIN) } else { (Math::Min, i32::MAX) };
    let [distance, extreme] =
        [rounds * counter.stride, extreme.into()].map(|it| graph.constant(Kind::Long, it));
    let limit = graph.append(block, Op::Convert(BasicType::Long), Kind::Long, &[counter.limit]);
    let bound = graph.append(block, Op::Binary(Operator::Sub), Kind::Long, &[limit, distance]);
    let bound = graph.append(block, Op::Math(clamp), Kind::Long, &[bound, extreme]);
    graph.append(block, Op::Convert(BasicType::Int), Kind::Int, &[bound])
}

/// Appends one round to `block`, given the values that it starts with. Returns the next round's.
fn copy_round(
    graph: &mut Graph,
    it: &Loop,
    block: BlockId,
    values: Vec<Id>,
    polls: bool,
) -> Vec<Id> {
    // ANCHOR: copy
    let mut copies: Copies = graph[it.header].parameters.iter().copied().zip(values).collect();
    for id in graph[it.header].body.clone() {
        if polls || graph[id].op != Op::Poll {
            copy_node(graph, id, block, &mut copies);
        }
    }
    // ANCHOR_END: copy
    graph[it.latches[0]]
        .end
        .inputs()
        .iter()
        .map(|it| copies.get(it).copied().unwrap_or(*it))
        .collect()
}

/// For each node of the old loop, the one that stands for it in this round.
pub(super) type Copies = FxHashMap<Id, Id>;

// ANCHOR: node
/// Appends a node to `block` that does what this one does, but to the copies of its inputs.
pub(super) fn copy_node(graph: &mut Graph, id: Id, block: BlockId, copies: &mut Copies) -> Id {
    let mut node = graph[id].clone();
    node.uses_mut().for_each(|input| *input = copies.get(input).copied().unwrap_or(*input));
    let copy = graph.new_node(node.op, node.kind, &[]);
    graph[copy] = node;
    graph[block].body.push(copy);
    copies.insert(id, copy);
    copy
}
// ANCHOR_END: node
