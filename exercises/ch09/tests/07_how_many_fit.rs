use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch09_collectors::{G1_HEAP_REGION_SIZE, USE_G1_GC, lab};
use exercises_ch09::on;
use pretty_assertions::assert_eq;

use super::*;

const MB: usize = 1 << 20;

fn g1() -> VmBuilder {
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(64 * MB));
    G1_HEAP_REGION_SIZE.set(MB);
    lab::bare(&USE_G1_GC)
}

#[test]
fn measuring_leaves_the_heap_as_it_was() {
    on(g1, |t| {
        assert_eq!(measure(t, 100 << 20), 0);
        assert_eq!([measure(t, 40 << 20), measure(t, 40 << 20)], [1, 1]);
        assert!(!t.pending_is("java/lang/OutOfMemoryError"), "the error is still pending");
        Ok(())
    });
}

#[test]
fn a_header_can_cost_a_whole_region() {
    let lengths = [MB / 2, MB - 16, MB - 15, MB, 3 * MB - 16, 5 * MB];
    assert_eq!(lengths.map(|length| predict(64 * MB, MB, length)), [64, 64, 32, 32, 21, 10]);
    assert_eq!(predict(64 * MB, 4 * MB, 4 * MB), 8);
}

#[test]
fn the_prediction_is_nearly_what_happens() {
    on(g1, |t| {
        for length in [600_000, MB - 16, MB, 5 * MB / 2] {
            let (measured, predicted) = (measure(t, length as i32), predict(64 * MB, MB, length));
            let share = 100 * measured * length / (64 * MB);
            println!("{measured} arrays of {length} bytes, which is {share}% of the heap");
            // The VM keeps a few regions for itself.
            assert!((predicted * 7 / 8..=predicted).contains(&measured), "not {predicted}");
        }
        Ok(())
    });
}
