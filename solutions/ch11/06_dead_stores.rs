//! Solution: removing the stores that are overwritten before anybody can look.

use ch11_jit::ir::{Flow, Graph, Id, Node, Op, Order, Place};

/// A place, and the object and index that say which one.
type Address = (Place, Id, Option<Id>);

/// The address that a load or a store of `place` uses.
fn address(node: &Node, place: Place) -> Address {
    (place, node.inputs[0], (place.inputs() > 1).then(|| node.inputs[1]))
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    // SOLUTION
    // For each block, the addresses that every path from its start writes before anybody can look.
    // A jump back finds its header's list still empty, which is the safe answer.
    let mut at_start = vec![Vec::<Address>::new(); graph.block_count()];
    for &block in Flow::of(graph).order.iter().rev() {
        let mut paths = graph[block].end.successors().iter().map(|it| &at_start[it.index()]);
        let mut doomed = paths.next().cloned().unwrap_or_default();
        paths.for_each(|other| doomed.retain(|it| other.contains(it)));

        let backwards = graph[block].body.iter().rev().copied();
        let mut kept: Vec<Id> = backwards.filter(|&id| visit(&graph[id], &mut doomed)).collect();
        kept.reverse();
        graph[block].body = kept;
        at_start[block.index()] = doomed;
    }
    // STARTER
    // todo!("remove the dead stores from {} blocks:\n{graph}", Flow::of(graph).order.len())
    // END
}
// SOLUTION

/// Steps back over a node, and says whether it is needed.
fn visit(node: &Node, doomed: &mut Vec<Address>) -> bool {
    match node.op {
        op if op.clobbers_memory() || node.state.is_some() => doomed.clear(),
        Op::Load(Place::Raw(_) | Place::Vector(_), _) => doomed.clear(),
        Op::Load(place, _) => doomed.retain(|it| it.0 != place),
        Op::Store(place, Order::Plain) if doomed.contains(&address(node, place)) => return false,
        Op::Store(place, Order::Plain) => doomed.push(address(node, place)),
        _ => {}
    }
    true
}
// END

#[path = "../../exercises/ch11/tests/06_dead_stores.rs"]
mod tests;
