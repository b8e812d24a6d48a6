use super::*;
use pretty_assertions::assert_eq;

type Edge = (Node, Node);

fn graph(edges: &[Edge], goal: Node) -> Graph {
    let last = edges.iter().map(|edge| edge.0.max(edge.1)).fold(goal, Node::max);
    Graph::from_edges(last as usize + 1, edges.iter().copied())
}

/// Checks that your cuts free the goal, and counts them.
#[track_caller]
fn cuts(edges: &[Edge], goal: Node) -> usize {
    let (cuts, mut left) = (fewest_cuts(&graph(edges, goal), goal), edges.to_vec());
    for cut in &cuts {
        let index = left.iter().position(|edge| edge == cut);
        left.swap_remove(index.unwrap_or_else(|| panic!("there is no reference {cut:?} to cut")));
    }
    assert_eq!(graph(&left, goal).path_to(goal), None, "a path is left after {cuts:?}");
    cuts.len()
}

#[test]
fn one_cut_will_do_if_every_path_shares_it() {
    let edges = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 7), (6, 7)];
    assert_eq!(cuts(&edges, 7), 1);
}

#[test]
fn garbage_needs_no_cut_and_counts_for_nothing() {
    assert_eq!(cuts(&[(1, 2)], 2), 0);
    assert_eq!(cuts(&[(0, 1), (0, 1), (2, 1), (1, 1)], 1), 2);
}

#[test]
fn the_shortest_path_may_block_two_longer_ones() {
    let edges = [(0, 1), (1, 2), (2, 7), (1, 3), (3, 4), (4, 7), (0, 5), (5, 6), (6, 2)];
    assert_eq!(cuts(&edges, 7), 2);
}

#[test]
fn no_smaller_set_would_do() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..150 {
        let edges = Vec::from_iter((0..24).map(|_| (random.u32(0..8), random.u32(1..8))));
        // Try every way of putting the other six nodes on the root's side or the goal's.
        let crossing =
            |far: u32| edges.iter().filter(|it| far >> it.0 & 1 < far >> it.1 & 1).count();
        let fewest = (0..64).map(|others| crossing(1 << 7 | others << 1)).min();
        assert_eq!(Some(cuts(&edges, 7)), fewest, "in {edges:?}");
    }
}

#[test]
fn the_paths_may_be_very_long() {
    jdk_samples::isolated(|| {
        let ladder = (0..300_000).flat_map(|node| [(node, node + 1), (node, node + 2)]);
        assert_eq!(cuts(&Vec::from_iter(ladder), 300_000), 2);
    });
}
