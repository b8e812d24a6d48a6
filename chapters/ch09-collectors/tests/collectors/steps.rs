//! The step programs, whose output the book shows.

use ch09_collectors::{USE_CONC_MARK_SWEEP_GC, USE_G1_GC};
use jdk_samples::isolated_output;

#[path = "../../examples/leftovers.rs"]
mod leftovers;
#[path = "../../examples/lost.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod lost;
#[path = "../../examples/model.rs"]
mod model;
#[path = "../../examples/regions.rs"]
mod regions;
#[path = "../../examples/steal.rs"]
mod steal;

fn shows(name: &str, step: impl FnOnce()) {
    insta::assert_snapshot!(name, isolated_output(step).success());
}

#[test]
fn a_gang_shares_a_tree_but_not_a_list() {
    shows("steal", steal::main);
}

#[test]
fn cms_loses_an_object_without_the_barrier_on_the_insertion() {
    shows("lost_cms", || lost::run(&USE_CONC_MARK_SWEEP_GC));
}

#[test]
fn g1_loses_an_object_without_the_barrier_on_the_deletion() {
    shows("lost_g1", || lost::run(&USE_G1_GC));
}

#[test]
fn cms_leaves_floating_garbage_and_holes() {
    shows("leftovers", leftovers::main);
}

#[test]
fn a_mixed_pause_empties_the_regions_with_most_garbage() {
    let text = isolated_output(regions::main).success();
    let (young, mixed) = text.split_at(text.find("dropping").unwrap());
    insta::assert_snapshot!("regions_young", young);
    insta::assert_snapshot!("regions_mixed", mixed);
}

#[test]
fn the_model_misses_its_goal_once_when_the_program_changes() {
    shows("model", model::main);
}
