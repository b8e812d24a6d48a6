//! Dominators and paths, against their definitions.

use ch12_tools::heap::{Dominators, Graph, Node, ROOT};
use pretty_assertions::assert_eq;

#[path = "../../examples/owners.rs"]
mod owners;

#[test]
fn the_step_gets_the_same_sizes_both_ways() {
    insta::assert_snapshot!("owners", jdk_samples::isolated_output(owners::main).success());
}

#[test]
fn an_object_retains_what_deleting_it_would_free() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..3_000 {
        let count = random.u32(2..40);
        let edges =
            (0..random.u32(..count * 3)).map(|_| (random.u32(..count), random.u32(1..count)));
        let edges: Vec<_> = edges.collect();
        let graph = Graph::from_edges(count as usize, edges.iter().copied());
        // Each node is one bit, so equal sums are equal sets.
        let size = |node: Node| 1 << node;
        let retained = Dominators::of(&graph).retained(size);
        for node in 1..count {
            assert_eq!(retained[node as usize], owners::retained(&graph, node, &size), "{edges:?}");
            assert_eq!(graph.path_to(node).is_some(), retained[node as usize] > 0, "{edges:?}");
        }
    }
}

/// This takes the simpler algorithms a time that grows with the square of the length.
#[test]
fn a_long_list_whose_items_are_also_in_an_array_is_no_trouble() {
    const LENGTH: Node = 500_000;
    let array = 2 * LENGTH + 1;
    let graph = Graph::build(array as usize + 1, |node, edges| match node {
        ROOT => edges.extend([1, array]),
        1..=LENGTH => edges.extend([node + LENGTH, (node + 1).min(LENGTH)]),
        _ if node == array => edges.extend(LENGTH + 1..array),
        _ => {}
    });
    let retained = Dominators::of(&graph.unwrap()).retained(|_| 1);
    assert_eq!([retained[1], retained[array as usize]], [LENGTH.into(), 1]);
}

#[test]
fn a_path_is_a_shortest_one() {
    let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (1, 5), (5, 4), (4, 1)];
    assert_eq!(Graph::from_edges(6, edges.into_iter()).path_to(4), Some(vec![1, 5, 4]));
}
