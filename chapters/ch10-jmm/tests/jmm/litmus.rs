//! Litmus tests: what the explorer finds, and whether real threads stay within it.

use std::process::Command;

use ch10_jmm::litmus::{CLASSICS, Model, Test};
use insta::assert_snapshot;
use jdk_samples::{Output, compile, full, jdk, run};
use pretty_assertions::assert_eq;

use crate::{VM, recording};

const MODELS: [Model; 3] = [Model::Sequential, Model::StoreBuffers, Model::Reordered];

fn litmus(arguments: &str) -> Output {
    let mut command: Command = jdk().command(env!("CARGO_BIN_EXE_litmus"));
    run(command.args(arguments.split(' ')))
}

/// Whether each model allows an outcome.
fn allowed(test: &Test, outcome: &str) -> [bool; 3] {
    MODELS.map(|model| test.explore(model).unwrap().names().iter().any(|it| it == outcome))
}

#[test]
fn each_classic_goes_wrong_under_the_models_that_it_should() {
    for (name, surprise, models, cure) in [
        ("store-buffering", "a=0 b=0", [false, true, true], &["x", "y"][..]),
        ("message-passing", "a=1 b=0", [false, false, true], &["ready"]),
        ("unsafe-publication", "found=1 tasted=0", [false, false, true], &["cup"]),
        ("double-checked-locking", "first=42 second=0", [false, false, true], &["instance"]),
    ] {
        let test = Test::classic(name).unwrap();
        assert_eq!(allowed(&test, surprise), models, "{name}");
        let cured = test.with_volatile(cure.iter().copied()).unwrap();
        assert_eq!(allowed(&cured, surprise), [false; 3], "{name}");
    }
}

#[test]
fn a_lock_saves_an_update_and_volatile_does_not() {
    let volatile = Test::classic("lost-update").unwrap().with_volatile(["count"]).unwrap();
    assert_eq!(allowed(&volatile, "count=1"), [true; 3]);
    let thread = |it| format!("thread\nsynchronized {{\n{it} = n\nn = {it} + 1\n}}\n");
    let locked = format!("shared n\n{}watch n", ["a", "b", "c"].map(thread).concat());
    let locked = Test::parse(&locked).unwrap();
    assert_eq!(locked.explore(Model::Reordered).unwrap().names(), ["n=3"]);
}

#[test]
fn a_thread_sees_its_own_stores_in_order_and_a_fence_empties_its_buffer() {
    let own = Test::parse("shared x\nthread\nx = 1\nx = 2\na = x\nwatch a x").unwrap();
    assert_eq!(own.explore(Model::Reordered).unwrap().names(), ["a=2 x=2"]);
    let fenced = Test::parse(&CLASSICS[1].1.replace("= 1", "= 1\nfence")).unwrap();
    assert_eq!(allowed(&fenced, "a=0 b=0"), [false; 3]);
}

#[test]
fn a_bad_test_is_explained() {
    for (text, problem) in [
        ("", "a test needs a `thread`, and something to `watch`"),
        ("x = 1", "line 1: expected `thread`"),
        ("shared x x", "line 1: `x` cannot be a new variable"),
        ("shared x;", "line 1: `x;` cannot be a new variable"),
        ("shared x y\nthread\nx = y", "line 3: `y` is not a local of this thread"),
        ("shared x\nthread\na = x\nthread\na = x", "line 5: `a` is not a local of this thread"),
        ("shared x\nthread\nx = a + b", "line 3: `b` is not an int"),
        ("thread\na = b", "line 2: `b` is not shared"),
        ("thread\nx++", "line 2: `x++` is not a statement"),
        ("thread\n}", "line 2: there is nothing to close"),
        ("thread\nif a == 0 {\nthread", "line 3: a `}` is missing"),
        ("thread\nsynchronized {\nsynchronized {", "line 3: this thread has the lock already"),
        ("thread\nwatch a", "line 2: there is no `a`"),
    ] {
        assert_eq!(Test::parse(text).unwrap_err(), problem);
    }
    for line in [
        "explore",
        "explore nothing",
        "run lost-update --trials 0",
        "java lost-update --volatile a",
    ] {
        let output = litmus(line);
        assert!(output.code() == Some(1) && !output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn the_book_shows_what_the_explorer_prints() {
    for name in ["lost-update", "store-buffering"] {
        assert_snapshot!(name, litmus(&format!("explore {name}")).success());
    }
    for name in ["message-passing", "double-checked-locking"] {
        let text = litmus(&format!("explore {name}")).success();
        assert_snapshot!(name, text[text.find("== store").unwrap()..]);
    }
}

/// Checks that a run counted every trial, and saw nothing that x86 forbids.
fn check(test: &Test, report: &str, trials: usize) {
    let possible = test.explore(Model::StoreBuffers).unwrap().names();
    let count = |line: &str| {
        let (outcome, count) = line.rsplit_once(' ').unwrap();
        assert!(possible.iter().any(|it| it == outcome.trim()), "{report}");
        count.parse::<usize>().unwrap()
    };
    assert_eq!(report.lines().map(count).sum::<usize>(), trials);
}

#[test]
fn real_threads_do_only_what_store_buffers_allow() {
    let trials = if full() { 1_000_000 } else { 10_100 };
    let classics = CLASSICS.map(|(name, _)| Test::classic(name).unwrap());
    let cured = classics[1].clone().with_volatile(["x", "y"]).unwrap();
    for test in classics.iter().chain([&cured]) {
        let output = compile(&test.to_java()).run_on(VM, &["Runner", &trials.to_string()]);
        check(test, &output.success(), trials);
    }
}

#[test]
fn the_command_runs_a_test_on_a_vm_of_its_own() {
    let report = litmus("run lost-update --trials 500").success();
    check(&Test::classic("lost-update").unwrap(), &report, 500);
}

#[test]
fn the_recorded_runs_show_a_store_buffer_at_work_and_volatile_draining_it() {
    let test = Test::classic("store-buffering").unwrap();
    let plain = recording("store-buffering", || litmus("run store-buffering").success());
    check(&test, &plain, 1_000_000);
    assert!(plain.starts_with("a=0 b=0"), "record this on two idle cores");
    let cured = recording("volatile", || litmus("run store-buffering --volatile x,y").success());
    check(&test.with_volatile(["x", "y"]).unwrap(), &cured, 1_000_000);
}
