//! Step: retained sizes by their definition, and then by the dominator tree.

use ch12_tools::heap::{Dominators, Graph, Node, ROOT};

// ANCHOR: plain
/// The size of all that can be reached if one node is taken away.
fn alive_without(graph: &Graph, gone: Option<Node>, size: &impl Fn(Node) -> u64) -> u64 {
    let mut is_marked = vec![false; graph.node_count()];
    let (mut stack, mut total) = (graph.edges(ROOT).to_vec(), 0);
    while let Some(node) = stack.pop() {
        if Some(node) != gone && !std::mem::replace(&mut is_marked[node as usize], true) {
            total += size(node);
            stack.extend(graph.edges(node));
        }
    }
    total
}

/// What a node retains: the size of all that would be garbage without it.
pub fn retained(graph: &Graph, node: Node, size: &impl Fn(Node) -> u64) -> u64 {
    alive_without(graph, None, size) - alive_without(graph, Some(node), size)
}
// ANCHOR_END: plain

/// Runs the step.
pub fn main() {
    let names = ["roots", "shop", "menu", "orders", "latte", "mocha", "photo", "order"];
    let sizes = [0, 16, 24, 24, 32, 32, 1000, 40];
    let edges = [(0, 1), (1, 2), (1, 3), (2, 4), (2, 5), (3, 7), (4, 6), (7, 5)];
    let graph = Graph::from_edges(names.len(), edges.into_iter());
    let size = |node: Node| sizes[node as usize];

    let dominators = Dominators::of(&graph);
    let by_tree = dominators.retained(size);
    println!("object   shallow  owner   by deleting  by the tree");
    for node in 1..names.len() as Node {
        let owner = names[dominators.owner(node).expect("all are alive") as usize];
        let (name, plain) = (names[node as usize], retained(&graph, node, &size));
        println!("{name:8} {:7}  {owner:7} {plain:11} {:12}", size(node), by_tree[node as usize]);
    }
}
