use pretty_assertions::assert_eq;

use super::*;

/// Pauses that last from each first number to the second.
fn spans(spans: &[(f64, f64)]) -> Vec<Pause> {
    let pause =
        |&(start, end)| Pause { end, millis: end - start, title: "Young".into(), heap: None };
    spans.iter().map(pause).collect()
}

#[test]
fn a_run_without_pauses_loses_nothing() {
    assert_eq!(worst_window(&[], 100.0), 0.0);
}

#[test]
fn pauses_that_are_close_together_add_up() {
    let pauses = spans(&[(0.0, 30.0), (500.0, 520.0), (530.0, 550.0), (560.0, 580.0)]);
    assert_eq!(worst_window(&pauses, 100.0), 60.0);
}

#[test]
fn a_window_may_begin_at_any_moment() {
    assert_eq!(worst_window(&spans(&[(80.0, 95.0), (105.0, 120.0)]), 100.0), 30.0);
}

#[test]
fn only_the_part_inside_the_window_counts() {
    assert_eq!(worst_window(&spans(&[(0.0, 50.0), (80.0, 130.0)]), 100.0), 70.0);
    assert_eq!(worst_window(&spans(&[(0.0, 250.0)]), 100.0), 100.0);
}

#[test]
fn short_pauses_need_not_mean_a_good_tenth_of_a_second() {
    let log = std::fs::read_to_string(jdk_samples::root().join("book/src/ch09/logs/shop-g1.log"));
    let pauses = ch09_collectors::lab::pauses(&log.unwrap());
    let longest = pauses.iter().map(|pause| pause.millis).fold(0.0, f64::max);
    assert!(worst_window(&pauses, 100.0) > longest);
}
