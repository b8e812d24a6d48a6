use pretty_assertions::assert_eq;

use super::*;

const PLENTY: u64 = 1 << 40;

fn regions<const N: usize>(pairs: [(u64, u64); N]) -> [Candidate; N] {
    pairs.map(|(live, cards)| Candidate { live, cards })
}

#[test]
fn other_things_being_equal_the_emptiest_comes_first() {
    assert_eq!(choose(&regions([(500_000, 9), (1000, 9), (90_000, 9)]), PLENTY, PLENTY), [1, 2, 0]);
}

#[test]
fn a_popular_region_comes_last_however_empty_it_is() {
    assert_eq!(choose(&regions([(16, 50_000), (600_000, 10)]), PLENTY, PLENTY), [1, 0]);
}

#[test]
fn the_time_is_never_exceeded() {
    let alike = regions([(100_000, 100); 5]); // 250 microseconds each
    assert_eq!(choose(&alike, 750_000, PLENTY).len(), 3);
    assert_eq!(choose(&alike, 749_999, PLENTY).len(), 2);
}

#[test]
fn a_region_that_does_not_fit_is_passed_over_for_one_that_does() {
    assert_eq!(choose(&regions([(300_000, 0), (1000, 9000)]), PLENTY, 200_000), [1]);
}

#[test]
fn a_region_without_garbage_is_left_alone() {
    assert!(choose(&regions([(REGION, 0)]), PLENTY, PLENTY).is_empty());
}
