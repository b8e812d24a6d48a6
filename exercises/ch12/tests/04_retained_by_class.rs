use super::*;
use ch12_tools::heap::Dominators;
use pretty_assertions::assert_eq;

/// Every object takes ten bytes, and there are three classes.
fn totals(class_of: &[usize], edges: impl Iterator<Item = (u32, u32)> + Clone) -> Vec<u64> {
    let dominators = Dominators::of(&Graph::from_edges(class_of.len(), edges));
    by_class(&dominators.tree(), &dominators.retained(|_| 10), class_of, 3)
}

#[test]
fn objects_side_by_side_add_up() {
    let edges = [(0, 1), (0, 2), (1, 3), (2, 4)];
    assert_eq!(totals(&[0, 1, 1, 2, 2], edges.into_iter()), [0, 40, 20]);
}

#[test]
fn a_map_inside_a_map_is_counted_once() {
    let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (0, 5)];
    assert_eq!(totals(&[0, 0, 1, 0, 1, 1], edges.into_iter()), [40, 40, 0]);
}

#[test]
fn garbage_counts_for_nothing() {
    assert_eq!(totals(&[0, 1, 1, 2], [(0, 1), (2, 3)].into_iter()), [0, 10, 0]);
}

#[test]
fn a_list_may_be_a_million_long() {
    jdk_samples::isolated(|| {
        let edges = (0..1_000_000).map(|node| (node, node + 1));
        assert_eq!(totals(&vec![1; 1_000_001], edges), [0, 10_000_000, 0]);
    });
}
