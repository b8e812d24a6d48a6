//! A directed graph in two flat arrays: four bytes for each node and four for each edge.

/// A node's number.
pub type Node = u32;

/// The node that points at every root, so that there is one place to start from.
pub const ROOT: Node = 0;

/// Stands for no node at all.
pub(super) const NONE: Node = Node::MAX;

// ANCHOR: graph
/// Nodes, numbered from [`ROOT`], and the edges that leave each.
pub struct Graph {
    /// Node `n`'s edges are `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    targets: Vec<Node>,
}

impl Graph {
    /// Where a node's edges lead.
    #[inline]
    pub fn edges(&self, node: Node) -> &[Node] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
    // ANCHOR_END: graph

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Asks each of `count` nodes in turn to append its edges. There is no graph if they are more
    /// than four bytes can count.
    pub fn build(count: usize, mut append: impl FnMut(Node, &mut Vec<Node>)) -> Option<Graph> {
        let mut graph = Graph { starts: Vec::with_capacity(count + 1), targets: Vec::new() };
        graph.starts.push(0);
        for node in 0..count as Node {
            append(node, &mut graph.targets);
            graph.starts.push(graph.targets.len().try_into().ok()?);
        }
        Some(graph)
    }

    /// Makes a graph of `count` nodes from pairs `(from, to)` in any order. It reads them twice.
    pub fn from_edges(count: usize, edges: impl Iterator<Item = (Node, Node)> + Clone) -> Graph {
        let mut starts = vec![0; count + 1];
        edges.clone().for_each(|(from, _)| starts[from as usize] += 1);
        (1..=count).for_each(|node| starts[node] += starts[node - 1]);
        // Each entry is now the end of its node's run, and filling moves it back to the start.
        let mut targets = vec![ROOT; starts[count] as usize];
        edges.for_each(|(from, to)| {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        });
        Graph { starts, targets }
    }

    /// Gives the root an edge to each of these nodes, unless it can be reached already.
    pub(super) fn adopt(&mut self, strays: Vec<Node>) {
        let mut is_reached = vec![false; self.node_count()];
        let mut is_new = |node: Node| !std::mem::replace(&mut is_reached[node as usize], true);
        let mut reach = |start: Node| {
            let mut stack = Vec::from_iter(is_new(start).then_some(start));
            let was_new = !stack.is_empty();
            while let Some(node) = stack.pop() {
                stack.extend(self.edges(node).iter().filter(|&&next| is_new(next)));
            }
            was_new
        };
        if !strays.is_empty() && reach(ROOT) {
            let adopted: Vec<_> = strays.into_iter().filter(|&stray| reach(stray)).collect();
            self.starts[1..].iter_mut().for_each(|start| *start += adopted.len() as u32);
            self.targets.splice(..0, adopted);
        }
    }

    // ANCHOR: path
    /// A shortest path from the root to `goal`, without the root itself.
    pub fn path_to(&self, goal: Node) -> Option<Vec<Node>> {
        let mut came_from = vec![NONE; self.node_count()];
        let mut queue = std::collections::VecDeque::from([ROOT]);
        while came_from[goal as usize] == NONE {
            let node = queue.pop_front()?;
            for &next in self.edges(node) {
                if came_from[next as usize] == NONE {
                    came_from[next as usize] = node;
                    queue.push_back(next);
                }
            }
        }
        let back = std::iter::successors(Some(goal), |&node| Some(came_from[node as usize]));
        let mut path: Vec<_> = back.take_while(|&node| node != ROOT).collect();
        path.reverse();
        Some(path)
    }
    // ANCHOR_END: path
}
