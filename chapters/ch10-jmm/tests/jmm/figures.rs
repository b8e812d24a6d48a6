//! The traces of the book's moving figures. `INSTA_UPDATE=always` records the litmus tests anew,
//! and `SIPHON_RECORD=1` the mark words, whose threads and hashes are never the same twice.

mod litmus;
mod word;

use book_trace::Trace;
use insta::assert_snapshot;
use jdk_samples::isolated_output;
use pretty_assertions::assert_eq;

#[test]
fn an_update_is_lost() {
    assert_snapshot!("lost_update", litmus::lost_update());
}

#[test]
fn both_loads_overtake_their_stores() {
    assert_snapshot!("store_buffering", litmus::store_buffering());
}

#[test]
fn a_flag_overtakes_its_message() {
    assert_snapshot!("message_passing", litmus::message_passing());
}

/// Checks that a fresh run is the recording, but for the bits of each word above its age.
fn matches_recording(name: &str, record: fn() -> Trace) {
    let fresh = isolated_output(|| print!("{}", record())).success();
    let steady = |text: &str| {
        let parts = text.split(r#""bits":""#).enumerate();
        String::from_iter(parts.map(|(index, part)| if index == 0 { part } else { &part[57..] }))
    };
    assert_eq!(steady(&crate::recording(name, || fresh.clone())), steady(&fresh));
}

#[test]
fn a_thin_lock_inflates_and_deflates() {
    matches_recording("word-inflated", word::inflated);
}

#[test]
fn a_bias_is_taken_and_revoked() {
    matches_recording("word-biased", word::biased);
}
