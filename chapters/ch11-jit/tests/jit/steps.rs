//! The step programs, whose output the book shows.

#![allow(clippy::duplicate_mod, reason = "each program is whole, with its own copy of `stage`")]

use jdk_samples::isolated_output;

#[path = "../../examples/career.rs"]
mod career;
#[path = "../../examples/graph_sizes.rs"]
mod graph_sizes;
#[path = "../../examples/graph_states.rs"]
mod graph_states;
#[path = "../../examples/profile_rows.rs"]
mod profile_rows;

/// Keeps what a step prints, up to the line at which the sample's own output begins.
fn shows(name: &str, step: fn(), until: &str) {
    let text = isolated_output(step).success();
    let lines: Vec<_> = text.lines().take_while(|line| !line.starts_with(until)).collect();
    insta::assert_snapshot!(name, lines.join("\n"));
}

#[test]
fn methods_rise_through_the_tiers() {
    shows("career", career::main, "microseconds");
}

#[test]
fn tier_3_counts_branches_and_receivers() {
    insta::assert_snapshot!("rows", isolated_output(profile_rows::main).success());
}

#[test]
fn a_state_has_the_recipe_for_a_removed_object() {
    shows("states", graph_states::main, "price");
}

#[test]
fn the_passes_shrink_a_graph() {
    shows("sizes", graph_sizes::main, "microseconds");
}
