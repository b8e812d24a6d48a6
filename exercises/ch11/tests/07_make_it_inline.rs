use std::collections::BTreeSet;

use super::*;
use ch03_runtime::event::Event;
use ch11_jit::ir::Op;
use exercises_ch11::{Main, graph_of, on, ops, vm};
use parking_lot::Mutex;
use pretty_assertions::assert_eq;

const FLAGS: &str = "FreqInlineSize=325 CompileCommand=compileonly,*::* \
    CompileCommand=exclude,java*::* CompileCommand=exclude,jdk*::* CompileCommand=exclude,Main::*";

static DECISIONS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

fn warmed_up(test: fn(&mut Main)) {
    let listen = |event: &dyn Event| {
        if event.tags() == "jit,inlining" && !event.to_string().contains("Item::") {
            DECISIONS.lock().insert(event.to_string().trim().into());
        }
    };
    let source = format!("{SOURCE}{}", exercise_lab::program("ch11/labs/Checkout.java"));
    on(
        || vm(FLAGS).sink(listen),
        &source,
        move |mut main| {
            main.warm_up();
            test(&mut main);
        },
    );
}

#[test]
fn no_call_is_left_in_the_loop() {
    warmed_up(|_| {
        let calls = ops(&graph_of("total")).into_iter().filter(|&op| op == Op::Call).count();
        let log = Vec::from_iter(DECISIONS.lock().clone()).join("\n");
        assert!(calls == 0, "{log}\n\nthe optimised `total` still makes {calls} calls");
        for rule in ["Sale", "Coupon", "Tax", "Bag", "Rounding"] {
            assert!(log.contains(&format!("{rule}::apply")), "{log}\n\n{rule} is not being asked");
        }
    });
}

#[test]
fn any_five_rules_are_obeyed_in_order() {
    warmed_up(|main| {
        let totals = [false, true].map(|abroad| main.call("bill", &[abroad.into()]).get::<i32>());
        assert_eq!(totals, [845, 1013]);
    });
}

/// Java's `String.hashCode`.
fn hash(text: &str) -> i32 {
    text.bytes().fold(0, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

#[test]
fn the_same_items_are_refused_in_the_same_words() {
    warmed_up(|main| {
        for (item, words) in [
            ([1, 1, 0, 1], ""),
            ([99_999, 99, 25_000, 40], ""),
            ([0, 1, 0, 1], "oats in aisle 1 costs 0.0"),
            ([100_000, 1, 0, 1], "oats in aisle 1 costs 1000.0"),
            ([5, 0, 0, 1], "0 of oats at 5 each"),
            ([5, 100, 0, 1], "100 of oats at 5 each"),
            ([5, 1, -1, 1], "oats weighs 0 kg -1"),
            ([5, 1, 25_001, 1], "oats weighs 25 kg 1"),
            ([5, 1, 0, 0], "no aisle 0 for 1 oats"),
            ([5, 1, 0, 41], "no aisle 41 for 1 oats"),
            ([5, 0, 0, 0], "0 of oats at 5 each; no aisle 0 for 0 oats"),
        ] {
            let complaint = main.call("complaint", &item.map(Into::into)).get::<i32>();
            let [pence, count, grams, aisle] = item;
            let code = format!(" (code {aisle}-{pence}-{count}-{grams})");
            let words = if words.is_empty() { String::new() } else { format!("{words}{code}") };
            assert!(complaint == hash(&words), "the complaint about {item:?} should be {words:?}");
        }
    });
}
