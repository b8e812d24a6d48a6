use super::*;
use ch10_jmm::litmus::{Model, Op, Test};
use pretty_assertions::assert_eq;

/// Fails, showing the interleavings, if the model allows an outcome that has this text in it.
fn forbid(model: Model, outcome: &str, complaint: &str) {
    let test = Test::parse(KITCHEN).unwrap();
    let outcomes = test.explore(model).unwrap();
    let is_allowed = outcomes.names().iter().any(|it| it.contains(outcome));
    let sequential = test.explore(Model::Sequential).unwrap();
    assert!(!is_allowed, "{complaint}:\n{}", outcomes.beyond(&sequential));
}

#[test]
fn x86_never_lets_both_threads_in() {
    forbid(Model::StoreBuffers, "in0=1 in1=1", "both got in");
}

#[test]
fn nor_does_a_machine_that_reorders_stores() {
    forbid(Model::Reordered, "in0=1 in1=1", "both got in");
}

#[test]
fn the_note_arrives_before_the_flag() {
    forbid(Model::Reordered, "b=1 read=0", "the note was late");
}

#[test]
fn only_fences_were_added_and_at_most_three() {
    let test = Test::parse(KITCHEN).unwrap();
    let (fences, rest): (Vec<Op>, Vec<Op>) =
        test.threads.concat().iter().partition(|it| **it == Op::Fence);
    assert!(fences.len() <= 3);
    assert_eq!((rest.len(), test.explore(Model::Sequential).unwrap().names().len()), (12, 4));
}
