use super::*;
use pretty_assertions::assert_eq;

const SLEEP: u64 = 2000;

#[test]
fn a_spin_that_fails_is_paid_for_as_well_as_the_sleep() {
    assert_eq!([100, 500, 501, 90_000].map(|wait| cost(wait, 500, SLEEP)), [100, 500, 2500, 2500]);
}

#[test]
fn short_waits_are_worth_spinning_for_and_long_ones_are_not() {
    assert_eq!(best_budget(&[100, 300, 200], SLEEP), 300);
    assert_eq!(best_budget(&[5000, 9000], SLEEP), 0);
    assert_eq!(best_budget(&[100, 100, 300, 1_000_000], SLEEP), 300);
    assert_eq!(best_budget(&[], SLEEP), 0);
}

#[test]
fn one_short_wait_does_not_pay_for_many_wasted_spins() {
    assert_eq!(best_budget(&[500, 9000, 9000, 9000, 9000], SLEEP), 0);
}

#[test]
fn the_safe_budget_never_costs_more_than_double() {
    for sleep in [10, 777, SLEEP] {
        let is_safe = |wait| cost(wait, safe_budget(sleep), sleep) <= 2 * sleep.min(wait);
        assert_eq!((0..5 * sleep).find(|&wait| !is_safe(wait)), None);
    }
}

#[test]
fn adapting_beats_the_best_fixed_budget_when_a_lock_changes_its_habits() {
    let waits: Vec<u64> =
        (0..1000).map(|it| if it < 500 { 10 + it % 50 * 10 } else { 50_000 }).collect();
    let best = best_budget(&waits, SLEEP);
    let fixed: u64 = waits.iter().map(|&wait| cost(wait, best, SLEEP)).sum();
    let (mut budget, mut adaptive) = (256, 0);
    for &wait in &waits {
        adaptive += cost(wait, budget.into(), SLEEP);
        budget = ch10_jmm::locks::spin::adapt(budget, wait <= budget.into()).min(1024);
    }
    println!("a fixed budget of {best} costs {fixed}, and adapting costs {adaptive}");
    assert_eq!((best, fixed), (500, 1_377_500));
    assert!(adaptive < fixed);
}
