use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use ch03_runtime::event::Event;
use exercises_ch11::{Main, graph_of, on, ops, ops_in, vm, with_pass};
use pretty_assertions::assert_eq;

const JAVA: &str = "class Main {
    static final int[] KEYS = {1, 12, 23, 34, 45, 56};
    static final int[] BYTES = table(256), ONE_SHORT = table(255);

    static int[] table(int length) {
        int[] table = new int[length];
        java.util.Arrays.fill(table, 1);
        return table;
    }
    static int lookUp(int key) { return BYTES[key & 255] + BYTES[15 & key]; }
    static int oneShort(int key) { return ONE_SHORT[key & 255]; }
    static int clearLowBit(int key) { return BYTES[key & -2]; }
    static int anyTable(int[] table, int key) { return table[key & 255]; }
    static int probe(int[] table, int[] keys) {
        int sum = 0;
        for (int key : keys)
            sum += table[key & (table.length - 1)] + table[(table.length - 1) & (key >> 1)];
        return sum;
    }
    static int otherMask(int[] table, int[] other, int key) {
        return table[key & (other.length - 1)];
    }

    static int callProbe(int length) { return probe(table(length), KEYS); }
    static int callAnyTable(int key) { return anyTable(table(16), key); }
    static int callOtherMask(int key) { return otherMask(table(16), BYTES, key); }
    static void warm(int round) {
        lookUp(round); oneShort(round % 8); clearLowBit(round % 8); anyTable(BYTES, round);
        probe(BYTES, KEYS); otherMask(BYTES, BYTES, round);
    }
}";

/// How often compiled code has left.
static DEPARTURES: AtomicUsize = AtomicUsize::new(0);

fn warmed_up(test: fn(&mut Main)) {
    let count = |event: &dyn Event| {
        DEPARTURES.fetch_add((event.tags() == "deoptimization").into(), Relaxed);
    };
    let vm = || with_pass(vm("CompileCommand=exclude,Main::table"), run, "hoist").sink(count);
    on(vm, JAVA, move |mut main| {
        main.warm_up();
        test(&mut main);
    });
}

fn gives(main: &mut Main, method: &str, argument: i32, expected: i32) {
    let before = DEPARTURES.load(Relaxed);
    assert_eq!(main.call(method, &[argument.into()]).get::<i32>(), expected);
    assert_eq!(DEPARTURES.load(Relaxed), before, "{method}({argument}) left, for no good reason");
}

fn throws(main: &mut Main, method: &str, argument: i32) {
    let outcome = main.attempt(method, &[argument.into()]);
    let has_thrown = outcome.as_ref().is_err_and(|it| it.contains("ArrayIndexOutOfBounds"));
    assert!(has_thrown, "{method}({argument}) read outside its array: {outcome:?}");
}

#[test]
fn a_constant_mask_that_fits_needs_no_check() {
    warmed_up(|main| {
        let graph = graph_of("lookUp");
        assert!(!ops(&graph).contains(&Op::Below), "there is still a check in\n{graph}");
        gives(main, "lookUp", -1, 2);
    });
}

#[test]
fn a_hash_table_is_not_checked_inside_the_loop() {
    warmed_up(|main| {
        let graph = graph_of("probe");
        let is_checked = |it: &ch11_jit::ir::Loop| ops_in(&graph, &it.blocks).contains(&Op::Below);
        assert!(!Flow::of(&graph).loops.iter().any(is_checked), "the loop checks, in\n{graph}");
        [1, 5, 16].into_iter().for_each(|length| gives(main, "callProbe", length, 12));
    });
}

#[test]
fn an_index_that_is_out_of_bounds_still_throws() {
    warmed_up(|main| {
        throws(main, "oneShort", 255);
        throws(main, "clearLowBit", -2);
        throws(main, "callAnyTable", 16);
        throws(main, "callOtherMask", 16);
        throws(main, "callProbe", 0);
    });
}

#[test]
fn an_index_that_is_in_bounds_stays_in_compiled_code() {
    warmed_up(|main| {
        for method in ["oneShort", "clearLowBit", "callAnyTable", "callOtherMask"] {
            gives(main, method, 15, 1);
        }
    });
}
