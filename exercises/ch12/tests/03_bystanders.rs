use super::*;
use pretty_assertions::assert_eq;

#[test]
fn the_threads_of_a_deadlock_are_stuck() {
    assert_eq!(stuck(&[None, Some(2), Some(1)]), [1, 2]);
}

#[test]
fn a_thread_that_queues_behind_a_deadlock_is_stuck_too() {
    assert_eq!(stuck(&[Some(3), Some(2), Some(1), Some(1), None]), [0, 1, 2, 3]);
}

#[test]
fn a_queue_behind_a_running_thread_will_move() {
    assert_eq!(stuck(&[Some(1), Some(2), None, Some(2)]), [0; 0]);
}

#[test]
fn a_million_threads_in_one_queue_are_no_trouble() {
    let mut waits_for: Vec<_> = (1..=1_000_000).map(Some).collect();
    waits_for.push(None);
    assert_eq!(stuck(&waits_for).len(), 0);
    waits_for[1_000_000] = Some(999_999);
    assert_eq!(stuck(&waits_for).len(), 1_000_001);
}
