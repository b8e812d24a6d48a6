//! The traces of the book's moving figures. `INSTA_UPDATE=always` records them anew.

mod lost;
mod pauses;
mod regions;

use insta::assert_snapshot;
use jdk_samples::isolated_output;

#[test]
fn one_race_with_no_barrier_and_with_each() {
    assert_snapshot!("lost", lost::record());
}

#[test]
fn g1_goes_through_a_cycle() {
    assert_snapshot!("regions", isolated_output(|| print!("{}", regions::record())).success());
}

#[test]
fn four_collectors_run_the_shop() {
    assert_snapshot!("pauses", pauses::record());
}
