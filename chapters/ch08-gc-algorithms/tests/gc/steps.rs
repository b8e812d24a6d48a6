//! The step programs, whose output the book shows.

use ch08_gc_algorithms::{USE_MARK_COMPACT_GC, USE_MARK_SWEEP_GC, USE_SEMI_SPACE_GC};
use jdk_samples::isolated_output;

#[path = "../../examples/cards.rs"]
mod cards;
#[path = "../../examples/colours.rs"]
mod colours;
#[path = "../../examples/holes.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod holes;
#[path = "../../examples/roots.rs"]
mod roots;
#[path = "../../examples/stale.rs"]
mod stale;

fn shows(name: &str, step: impl FnOnce()) {
    insta::assert_snapshot!(name, isolated_output(step).success());
}

#[test]
fn the_roots_are_far_fewer_than_the_objects() {
    let text = isolated_output(roots::main).success();
    let mut numbers: Vec<usize> = text.split_whitespace().flat_map(str::parse).collect();
    let objects = numbers.pop().unwrap();
    assert!((100..objects / 2).contains(&numbers.iter().sum()), "{text}");
    crate::shows_shape("roots", &text);
}

#[test]
fn a_dead_cycle_stays_white() {
    shows("colours", colours::main);
}

#[test]
fn sweeping_leaves_no_room_for_a_large_array() {
    shows("sweep", || holes::run(&USE_MARK_SWEEP_GC));
}

#[test]
fn copying_moves_the_living_to_the_other_space() {
    shows("copy", || holes::run(&USE_SEMI_SPACE_GC));
}

#[test]
fn compacting_slides_the_living_down() {
    shows("compact", || holes::run(&USE_MARK_COMPACT_GC));
}

#[test]
fn a_card_stays_dirty_while_it_leads_to_a_young_object() {
    shows("cards", cards::main);
}

#[test]
fn the_verifier_names_a_slot_that_was_written_with_no_barrier() {
    let output = isolated_output(stale::main);
    let complaint = output.stderr.lines().find(|line| line.contains("the heap is corrupt"));
    let complaint = complaint.unwrap_or_else(|| panic!("{output}"));
    assert!(complaint.contains("after GC(1): element 500 of"), "{complaint}");
    crate::shows_shape("stale", complaint);
}
