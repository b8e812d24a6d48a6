//! Value numbering: nothing is computed, or checked, twice.
//!
//! A pure node is replaced by an equal one that dominates it. A condition that a guard or a branch
//! has already tested is known in all that they dominate, and this is how null checks, range
//! checks and casts disappear when they repeat.

use ch01_classfile::Kind;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fold::fold;
use crate::ir::{BlockId, End, Flow, Graph, Id, Op};

/// Things that hold from some block on, and so in every block that it dominates.
struct Scoped<K, V>(FxHashMap<K, SmallVec<(BlockId, V), 1>>);

impl<K: std::hash::Hash + Eq, V: Copy> Scoped<K, V> {
    fn get(&self, flow: &Flow, here: BlockId, key: &K) -> Option<V> {
        self.0.get(key)?.iter().find(|it| flow.dominates(it.0, here)).map(|it| it.1)
    }

    fn add(&mut self, from: BlockId, key: K, value: V) {
        self.0.entry(key).or_default().push((from, value));
    }
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    let mut values = Scoped::<(Op, Kind, SmallVec<Id, 3>), Id>(Default::default());
    let mut truths = Scoped::<Id, bool>(Default::default());
    for &block in &flow.order {
        for index in 0..graph[block].body.len() {
            let id = graph[block].body[index];
            graph.refresh(id);
            let (op, inputs) = (graph[id].op, graph[id].inputs.clone());
            // ANCHOR: number
            if let Some(kind) = graph[id].kind.filter(|_| op.is_pure()) {
                let folded = fold(graph, op, kind, &inputs);
                let key = (op, kind, inputs);
                match folded.or_else(|| values.get(&flow, block, &key)) {
                    Some(equal) => graph.replace(id, equal),
                    None => values.add(block, key, id),
                }
            } else if let Op::Guard(wanted, _) = op {
                match truths.get(&flow, block, &inputs[0]) {
                    Some(truth) => graph[id].inputs[0] = graph.int(truth),
                    None => truths.add(block, inputs[0], wanted),
                }
            }
            // ANCHOR_END: number
        }
        if let End::Branch(condition, [yes, no]) = graph[block].end {
            let condition = graph.current(condition);
            if let Some(truth) = truths.get(&flow, block, &condition) {
                graph[block].end = End::Branch(graph.int(truth), [yes, no]);
            }
            truths.add(yes, condition, true);
            truths.add(no, condition, false);
        }
    }
}
