use super::*;
use pretty_assertions::assert_eq;

/// Object 0, to which nothing refers, stands for the roots.
const ROOT: Id = 0;

/// A heap in which the root leads to object 1, that to object 2, and so on up to `length`.
fn list(length: usize) -> Heap {
    let mut heap = Heap::default();
    heap.allocate();
    for holder in 0..length {
        let next = heap.allocate();
        heap.store(holder, 0, Some(next));
    }
    heap
}

fn remaining(heap: &Heap) -> Vec<Id> {
    (1..heap.objects.len()).filter(|&id| heap.objects[id].is_some()).collect()
}

#[test]
fn an_object_is_freed_with_its_last_reference() {
    let mut heap = list(1);
    heap.store(ROOT, 1, Some(1));
    heap.store(ROOT, 0, None);
    assert_eq!(remaining(&heap), [1]);
    heap.store(ROOT, 1, None);
    assert_eq!(remaining(&heap), []);
}

#[test]
fn what_it_shared_outlives_it() {
    let mut heap = list(4);
    heap.store(ROOT, 1, Some(3));
    heap.store(ROOT, 0, None);
    assert_eq!(remaining(&heap), [3, 4]);
}

#[test]
fn the_head_of_a_list_can_be_replaced_by_its_successor() {
    let mut heap = list(3);
    heap.store(ROOT, 0, Some(2));
    assert_eq!(remaining(&heap), [2, 3]);
}

#[test]
fn a_list_of_a_million_is_freed_in_one_store() {
    jdk_samples::isolated(|| {
        let mut heap = list(1_000_000);
        heap.store(ROOT, 0, None);
        assert_eq!(remaining(&heap).len(), 0);
    });
}

#[test]
fn a_ring_is_never_freed() {
    let mut heap = list(3);
    heap.store(3, 0, Some(1));
    heap.store(ROOT, 0, None);
    assert_eq!(heap.get(ROOT).fields, [None, None]);
    assert_eq!([1, 2, 3].map(|id| heap.get(id).count), [1, 1, 1]);
}
