//! The outputs that the book shows.

use insta::assert_snapshot;

use crate::desk::Desk;

#[test]
fn the_reference_lists_every_option_flag_and_log_tag() {
    let desk = Desk::empty();
    assert_snapshot!("help", desk.siphon("--help").success());
    assert_snapshot!("flags", desk.siphon("--help-extra").success());
    assert_snapshot!("log_help", desk.siphon("-Xlog:help").success());
}

#[test]
fn a_misspelt_flag_gets_the_nearest_name() {
    assert_snapshot!("misspelt", Desk::empty().siphon("-XX:+GCAlot Hello").stderr);
}
