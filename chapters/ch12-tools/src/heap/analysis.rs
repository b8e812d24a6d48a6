//! A dump's objects as a graph, and the answers that come from it: how much there is of each class,
//! what each object retains, and by which path it is alive.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::format::{Reason, Result, malformed};
use super::{Dominators, Dump, Graph, Link, Node, Progress, ROOT};

/// The most steps of a path that are shown, once its repeats have been folded.
const LONGEST_PATH: usize = 40;

/// A dump, and who owns what in it.
pub struct Analysis<'a> {
    /// The objects.
    pub dump: Dump<'a>,
    /// The references.
    pub graph: Graph,
    /// The dominator tree, in which each object points at those that it owns.
    pub tree: Graph,
    retained: Vec<u64>,
}

/// A line of a histogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// One of the objects, which tells the class.
    pub example: Node,
    /// How many there are.
    pub count: u64,
    /// Their size together.
    pub bytes: u64,
}

/// Why an object is alive.
pub struct Path {
    /// Why the first object is a root.
    pub reason: String,
    /// The objects, from that one to the one that was asked about.
    pub hops: Vec<Hop>,
}

/// An object on a path.
pub struct Hop {
    /// The object.
    pub node: Node,
    /// How the one before points at it.
    pub link: String,
    /// How many objects just before it have been left out.
    pub skipped: usize,
}

impl<'a> Analysis<'a> {
    /// Reads a dump, and finds its dominator tree.
    // ANCHOR: analyse
    pub fn of(file: &'a [u8], progress: Progress<'_>) -> Result<Analysis<'a>> {
        let dump = Dump::read(file, progress)?;
        let count = dump.nodes().end;
        let roots = |are_explained: bool| {
            let roots = dump.roots().filter(move |it| are_explained == (it.1 != Reason::Unknown));
            roots.map(|(root, _)| root)
        };
        let graph = Graph::build(count as usize, |node, edges| {
            if node.is_multiple_of(1 << 16) {
                progress("Following references", f64::from(node) / f64::from(count));
            }
            match node {
                ROOT => edges.extend(roots(true)),
                _ => dump.references(node, |_, to| edges.push(to)),
            }
        });
        let Some(mut graph) = graph else { return malformed(0, "there are too many references") };
        // The VM may hold a constant for some compiled code, but the field is what explains it.
        graph.adopt(roots(false).collect());
        progress("Finding owners", 0.0);
        let dominators = Dominators::of(&graph);
        let retained = dominators.retained(|node| dump.size(node));
        Ok(Analysis { tree: dominators.tree(), dump, graph, retained })
    }
    // ANCHOR_END: analyse

    /// The bytes that would be freed along with an object. For [`ROOT`], all that are alive.
    pub fn retained(&self, node: Node) -> u64 {
        self.retained[node as usize]
    }

    /// Some bytes as a percentage of all that are alive.
    pub fn share(&self, bytes: u64) -> f64 {
        100.0 * bytes as f64 / self.retained(ROOT).max(1) as f64
    }

    // ANCHOR: tally
    /// Sorts objects by class, and returns the classes with the largest first.
    pub fn tally(
        &self,
        nodes: impl Iterator<Item = Node>,
        size: impl Fn(Node) -> u64,
    ) -> Vec<Tally> {
        let mut classes = FxHashMap::default();
        for node in nodes {
            let fresh = Tally { example: node, count: 0, bytes: 0 };
            let tally = classes.entry(self.dump.class(node)).or_insert(fresh);
            tally.count += 1;
            tally.bytes += size(node);
        }
        let mut tallies: Vec<_> = classes.into_values().collect();
        tallies.sort_by_key(|it| (Reverse(it.bytes), self.dump.class_name(it.example)));
        tallies
    }
    // ANCHOR_END: tally

    /// The shallow sizes of all the objects in the dump, alive or not, by class.
    pub fn histogram(&self) -> Vec<Tally> {
        self.tally(self.dump.nodes(), |node| self.dump.size(node))
    }

    /// Some objects, none of which dominates another, and all that they dominate.
    pub fn retained_set(&self, mut stack: Vec<Node>) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || stack.pop().inspect(|&it| stack.extend(self.tree.edges(it))))
    }

    /// Of the objects that one owns, the `count` that retain most, largest first.
    pub fn largest_owned(&self, owner: Node, count: usize) -> Vec<Node> {
        let (mut owned, key) = (self.tree.edges(owner).to_vec(), |&it: &Node| self.rank(it));
        if count < owned.len() {
            owned.select_nth_unstable_by_key(count, key);
            owned.truncate(count);
        }
        owned.sort_unstable_by_key(key);
        owned
    }

    /// A key by which the object that retains most comes first.
    pub(super) fn rank(&self, node: Node) -> (Reverse<u64>, Node) {
        (Reverse(self.retained(node)), node)
    }

    /// A shortest path from a root, in which a run of objects of one class is cut to its ends.
    pub fn path_to(&self, goal: Node) -> Option<Path> {
        let (dump, nodes) = (&self.dump, self.graph.path_to(goal)?);
        let is_inside_run = |at: usize| {
            let around = at.checked_sub(1).and_then(|before| nodes.get(before..=at + 1));
            around.is_some_and(|it| it.iter().all(|&node| dump.class(node) == dump.class(it[0])))
        };
        let mut shown: Vec<_> = (0..nodes.len()).filter(|&at| !is_inside_run(at)).collect();
        if shown.len() > LONGEST_PATH {
            shown.drain(LONGEST_PATH / 2..shown.len() - LONGEST_PATH / 2);
        }
        let (_, reason) = dump.roots().find(|(root, _)| Some(root) == nodes.first())?;
        let mut hops = vec![Hop { node: nodes[0], link: String::new(), skipped: 0 }];
        for &[before, at] in shown.array_windows() {
            let link = self.link(nodes[at - 1], nodes[at]).map(|it| dump.describe_link(it));
            hops.push(Hop { node: nodes[at], link: link?, skipped: at - before - 1 });
        }
        Some(Path { reason: dump.describe_reason(reason), hops })
    }

    /// How one object points at another, if it does. The graph does not keep that.
    pub fn link(&self, from: Node, to: Node) -> Option<Link> {
        let mut found = None;
        if from != ROOT {
            self.dump.references(from, |link, it| found = found.or((it == to).then_some(link)));
        }
        found
    }

    /// How an owner points at what it owns, in words, or nothing if that is by way of others.
    pub(super) fn label(&self, owner: Node, node: Node) -> String {
        self.link(owner, node).map(|link| self.dump.describe_link(link)).unwrap_or_default()
    }
}
