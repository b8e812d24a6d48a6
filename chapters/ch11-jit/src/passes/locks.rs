//! Lock coarsening: code that unlocks an object only to lock it again may as well keep it.
//!
//! The memory model always allows more code to move *into* a synchronised block. We do that only
//! across nodes that cannot leave or stop, since a state between the two says "not locked".

use crate::ir::{Flow, Graph, Id, Op};

// ANCHOR: run
/// Runs the pass.
pub fn run(graph: &mut Graph) {
    for block in Flow::of(graph).order {
        let mut unlock: Option<Id> = None;
        for index in 0..graph[block].body.len() {
            let id = graph[block].body[index];
            match (graph[id].op, unlock) {
                (Op::Lock, Some(earlier)) if graph[earlier].inputs == graph[id].inputs => {
                    graph.remove(earlier);
                    graph.remove(id);
                    unlock = None;
                }
                (Op::Unlock, _) => unlock = Some(id),
                _ if graph[id].state.is_some() => unlock = None,
                _ => {}
            }
        }
    }
}
// ANCHOR_END: run
