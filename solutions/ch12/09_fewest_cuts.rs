//! Solution: the fewest references that must be cleared to free an object.

use ch12_tools::heap::{Graph, Node, ROOT};

/// As few references as can be, each as `(from, to)`, without which `goal` could not be reached
/// from [`ROOT`]. If two fields of one object hold the same reference, that pair counts twice.
pub fn fewest_cuts(graph: &Graph, goal: Node) -> Vec<(Node, Node)> {
    // SOLUTION
    let nodes = || 0..graph.node_count() as Node;
    let mut ways: Vec<Vec<Node>> = nodes().map(|node| graph.edges(node).to_vec()).collect();
    loop {
        let came_from = search(&ways);
        if came_from[goal as usize].is_none() {
            let is_reached = |node: Node| came_from[node as usize].is_some();
            let near = nodes().filter(|&node| is_reached(node));
            let edges = near.flat_map(|from| graph.edges(from).iter().map(move |&to| (from, to)));
            return edges.filter(|&(_, to)| !is_reached(to)).collect();
        }
        // Turn the path round. A later one that goes back along it takes over its tail.
        let mut to = goal;
        while let Some(from) = came_from[to as usize].filter(|_| to != ROOT) {
            let out = &mut ways[from as usize];
            let index = out.iter().position(|&it| it == to).expect("we came this way");
            out.swap_remove(index);
            ways[to as usize].push(from);
            to = from;
        }
    }
    // STARTER
    // todo!("cut {goal} off from {ROOT}, among {} nodes", graph.node_count())
    // END
}

// SOLUTION
/// For each node that can be reached, the one before it on a shortest path.
fn search(ways: &[Vec<Node>]) -> Vec<Option<Node>> {
    let mut came_from = vec![None; ways.len()];
    came_from[ROOT as usize] = Some(ROOT);
    let mut queue = std::collections::VecDeque::from([ROOT]);
    while let Some(from) = queue.pop_front() {
        for &to in &ways[from as usize] {
            if came_from[to as usize].is_none() {
                came_from[to as usize] = Some(from);
                queue.push_back(to);
            }
        }
    }
    came_from
}

// END
#[path = "../../exercises/ch12/tests/09_fewest_cuts.rs"]
mod tests;
