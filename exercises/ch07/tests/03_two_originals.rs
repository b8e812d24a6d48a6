use super::*;
use std::sync::Barrier;
use std::thread;

#[test]
fn a_text_that_is_present_is_not_allocated_again() {
    let pool = Pool::default();
    let first = pool.literal("espresso", |text| text.into());
    assert!(Arc::ptr_eq(&first, &pool.literal("espresso", |_| panic!("it was allocated twice"))));
}

#[test]
fn no_lock_is_held_while_allocating() {
    let pool = Pool::default();
    pool.literal("espresso", |text| {
        assert!(!pool.0.is_locked());
        text.into()
    });
}

#[test]
fn threads_that_miss_together_get_one_object() {
    jdk_samples::isolated(|| {
        let (pool, both_have_missed) = (Pool::default(), Barrier::new(2));
        let allocate = |text: &str| {
            both_have_missed.wait();
            text.into()
        };
        let ask = || pool.literal("espresso", allocate);
        let [a, b] = thread::scope(|s| [s.spawn(ask), s.spawn(ask)].map(|it| it.join().unwrap()));
        assert!(Arc::ptr_eq(&a, &b));
        assert!(Arc::ptr_eq(&a, &pool.literal("espresso", |text| text.into())));
    });
}
