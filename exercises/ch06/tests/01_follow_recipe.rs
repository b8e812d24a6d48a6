use super::*;
use pretty_assertions::assert_eq;

#[test]
fn arguments_fill_their_places_in_order() {
    let text = follow("\u{1} x \u{1} 杯", &["2", "espresso"], &[]);
    assert_eq!(text.as_deref(), Some("2 x espresso 杯"));
}

#[test]
fn constants_are_counted_apart_from_arguments() {
    assert_eq!(follow("\u{2}\u{1}\u{2}", &["b"], &["a", "c"]).as_deref(), Some("abc"));
}

#[test]
fn what_has_been_put_in_is_not_read_again() {
    let text = follow("\u{2}\u{1}\u{1}", &["\u{1}", "\u{2}"], &["\u{1}"]);
    assert_eq!(text.as_deref(), Some("\u{1}\u{1}\u{2}"));
}

#[test]
fn the_counts_must_agree() {
    assert_eq!(follow("\u{1}\u{1}", &["a"], &[]), None);
    assert_eq!(follow("\u{1}", &["a", "b"], &[]), None);
    assert_eq!(follow("\u{1}", &["a"], &["b"]), None);
    assert_eq!(follow("", &[], &[]).as_deref(), Some(""));
}
