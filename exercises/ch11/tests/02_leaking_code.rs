use std::sync::Arc;

use super::*;
use exercises_ch11::{Main, on, vm};
use parking_lot::Mutex;
use pretty_assertions::assert_eq;

const JAVA: &str = r#"class Main {
    static class Scale { int of(int n) { return n; } }
    static class Doubled extends Scale { int of(int n) { return 2 * n; } }
    static Scale scale = new Scale();

    static int share(int people) { return 100 / people; }
    static int bill(int people) {
        if (people < 0) return 0;
        try { return share(people); } catch (ArithmeticException e) { return 100; }
    }
    static int pick(int[] prices, int index) {
        try { return prices[index]; } catch (IndexOutOfBoundsException e) { return 0; }
    }
    static int price(int index) { return pick(new int[] {3, 5}, index); }

    static void news(int day) throws Exception {
        if (day % 2 != 0) return;
        scale = (Scale) Class.forName("Main$Doubled").getDeclaredConstructor().newInstance();
    }
    static int weigh(int day) throws Exception {
        int before = scale.of(day);
        news(day);
        return before + scale.of(day);
    }
    static void warm(int round) throws Exception {
        bill(round + 1); pick(new int[2], round % 2); weigh(1);
    }
}"#;

/// Warms up, makes each call some number of times, and checks what the ledger then says.
fn after(calls: &'static [(&str, i32, usize)], expected: &'static [(&str, &str, usize)]) {
    let ledger = Arc::new(Mutex::new(Ledger::default()));
    let writer = ledger.clone();
    let flags = "CompileCommand=exclude,Main::news CompileCommand=exclude,Main::price";
    let vm = || vm(flags).sink(move |event: &dyn Event| writer.lock().note(event));
    on(vm, JAVA, move |mut main: Main| {
        main.warm_up();
        for &(method, argument, times) in calls {
            (0..times).for_each(|_| _ = main.call(method, &[argument.into()]));
        }
        let leaks = ledger.lock().leaks();
        let rows = leaks.iter().map(|it| (it.compiled.name(), it.culprit.name(), it.times));
        assert_eq!(Vec::from_iter(rows), expected);
    });
}

#[test]
fn code_that_never_leaves_is_not_listed() {
    after(&[("bill", 4, 500)], &[]);
}

#[test]
fn every_exception_is_counted_and_the_worst_comes_first() {
    let calls = &[("bill", 0, 300), ("price", 9, 700)];
    after(calls, &[("pick", "pick", 700), ("bill", "share", 300)]);
}

#[test]
fn one_wrong_guess_is_listed_too() {
    after(&[("bill", -1, 1)], &[("bill", "bill", 1)]);
}

#[test]
fn new_code_starts_with_a_clean_sheet() {
    after(&[("bill", 0, 40), ("bill", -1, 5000), ("bill", 0, 3)], &[("bill", "share", 3)]);
}

#[test]
fn a_frame_that_outlives_its_code_is_not_counted() {
    after(&[("weigh", 2, 1)], &[]);
}
