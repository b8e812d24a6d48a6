//! Who owns what. A node *dominates* another if every path from the root to the other goes through
//! it, and we call the nearest such node the *owner*.
//!
//! This is Lengauer and Tarjan's algorithm, in its simple form: O(m log n) for m edges and n nodes.
//! Inside it, nodes go by the order in which a depth-first search first meets them.

use super::graph::{Graph, NONE, Node, ROOT};

/// The dominator tree of a graph.
pub struct Dominators {
    /// The nodes that can be reached. Each comes after its owner.
    order: Vec<Node>,
    owners: Vec<Node>,
}

impl Dominators {
    /// Finds the owner of each node.
    pub fn of(graph: &Graph) -> Dominators {
        let Search { order, mut numbers, parents } = Search::of(graph);
        let backwards = order.iter().zip(0..).flat_map(|(&node, number)| {
            let numbers = &numbers;
            graph.edges(node).iter().map(move |&next| (numbers[next as usize], number))
        });
        let by_number = solve(&Graph::from_edges(order.len(), backwards), &parents);
        // The numbers have done their work, and their array can hold the answer.
        for (&node, owner) in order.iter().zip(by_number) {
            numbers[node as usize] = order[owner as usize];
        }
        Dominators { order, owners: numbers }
    }

    /// A node's immediate dominator. Neither garbage nor the root has one.
    pub fn owner(&self, node: Node) -> Option<Node> {
        Some(self.owners[node as usize]).filter(|&owner| owner != NONE && node != ROOT)
    }

    /// The tree as a graph, in which each node points at those that it owns.
    pub fn tree(&self) -> Graph {
        let edges = self.order[1..].iter().map(|&node| (self.owners[node as usize], node));
        Graph::from_edges(self.owners.len(), edges)
    }

    // ANCHOR: retained
    /// For each node, the size of all that it dominates, itself included. For garbage that is 0.
    pub fn retained(&self, size: impl Fn(Node) -> u64) -> Vec<u64> {
        let mut retained = vec![0; self.owners.len()];
        for &node in self.order[1..].iter().rev() {
            retained[node as usize] += size(node);
            retained[self.owners[node as usize] as usize] += retained[node as usize];
        }
        retained
    }
    // ANCHOR_END: retained
}

/// What a depth-first search finds.
struct Search {
    /// The node that has each number.
    order: Vec<Node>,
    /// The number that each node has.
    numbers: Vec<u32>,
    /// For each number, that of the node from which it was reached.
    parents: Vec<u32>,
}

impl Search {
    fn of(graph: &Graph) -> Search {
        let mut numbers = vec![NONE; graph.node_count()];
        let (mut order, mut parents) = (Vec::new(), Vec::new());
        let mut stack = vec![(ROOT, 0)];
        while let Some((node, parent)) = stack.pop() {
            if numbers[node as usize] == NONE {
                let number = order.len() as u32;
                numbers[node as usize] = number;
                order.push(node);
                parents.push(parent);
                let fresh = graph.edges(node).iter().filter(|&&it| numbers[it as usize] == NONE);
                stack.extend(fresh.rev().map(|&next| (next, number)));
            }
        }
        Search { order, numbers, parents }
    }
}

/// Returns each node's owner, given the edges that arrive at it and its parent in the search.
fn solve(arrivals: &Graph, parents: &[u32]) -> Vec<u32> {
    let count = parents.len();
    let mut forest = Forest::new(count);
    // Each node has a list of those whose semidominator it is, kept in `first` and `next`. The
    // root, 0, ends a list.
    let (mut first, mut next, mut owners) = (vec![0; count], vec![0; count], vec![0; count]);
    // ANCHOR: solve
    for node in (1..count).rev() {
        for &from in arrivals.edges(node as Node) {
            let best = forest.best_above(from) as usize;
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        // The node joins the list of those that wait for its semidominator, and then the forest.
        next[node] = std::mem::replace(&mut first[forest.semi[node] as usize], node as u32);
        let parent = parents[node];
        forest.above[node] = parent;

        // All that is below the parent on this side has been done, so its list can be settled.
        let mut waiting = std::mem::take(&mut first[parent as usize]);
        while waiting != 0 {
            let best = forest.best_above(waiting);
            let is_bypassed = forest.semi[best as usize] < parent;
            owners[waiting as usize] = if is_bypassed { best } else { parent };
            waiting = next[waiting as usize];
        }
    }
    // A node whose semidominator can be bypassed has the same owner as the node that shows it.
    for node in 1..count {
        if owners[node] != forest.semi[node] {
            owners[node] = owners[owners[node] as usize];
        }
    }
    // ANCHOR_END: solve
    owners
}

/// The part of the search's tree that has been dealt with, with short cuts up it.
struct Forest {
    /// Each node's *semidominator*: the earliest node with a path to it by way of later ones only.
    semi: Vec<u32>,
    /// Some ancestor of each node, once the node has been dealt with.
    above: Vec<u32>,
    /// Of the nodes that the short cut to `above` skips, the one with the earliest semidominator.
    best: Vec<u32>,
    climbed: Vec<u32>,
}

impl Forest {
    fn new(count: usize) -> Forest {
        let itself = || (0..count as u32).collect();
        Forest { semi: itself(), above: vec![NONE; count], best: itself(), climbed: Vec::new() }
    }

    /// Of `node` and its finished ancestors, the one with the earliest semidominator. Every node
    /// on the way gets a short cut to the top, so that no long climb is made twice.
    fn best_above(&mut self, node: u32) -> u32 {
        let Forest { semi, above, best, climbed } = self;
        let mut at = node;
        while above[at as usize] != NONE && above[above[at as usize] as usize] != NONE {
            climbed.push(at);
            at = above[at as usize];
        }
        while let Some(at) = climbed.pop() {
            let (at, up) = (at as usize, above[at as usize] as usize);
            if semi[best[up] as usize] < semi[best[at] as usize] {
                best[at] = best[up];
            }
            above[at] = above[up];
        }
        best[node as usize]
    }
}
