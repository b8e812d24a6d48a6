//! Every output that the book's chapter 3 shows, and the chapter's command.

use ch03_runtime::prelude::*;
use ch03_runtime::{flag, lab};
use insta::assert_snapshot;
use jdk_samples::{Output, isolated, jdk, run};

use crate::steps;

fn command(arguments: &[&str]) -> Output {
    run(jdk().command(env!("CARGO_BIN_EXE_ch03-runtime")).args(arguments))
}

fn step(name: &str, vm: VmBuilder, report: fn(&mut Thread) -> Result<String>) {
    assert_snapshot!(name, lab::run(vm, report).unwrap());
}

#[test]
fn weighing() {
    assert_snapshot!("integer", command(&["java.lang.Integer"]).success());
    let others = ["java.lang.Object", "java.lang.Long", "java.lang.String", "byte[3]"];
    assert_snapshot!("others", command(&others).success());
}

#[test]
fn the_command_weighs_your_own_classes() {
    let classes =
        jdk_samples::compile("class Mine { long a; Object b; protected void finalize() { a++; } }");
    let report = command(&["--cp", classes.path().to_str().unwrap(), "Mine"]).success();
    assert!(report.starts_with("Mine: 24 bytes") && report.contains("reference b"), "{report}");
}

#[test]
fn the_command_says_what_is_wrong() {
    let cases: [(&[&str], &str); 8] = [
        (&[], "usage:"),
        (&["--bogus"], "--bogus"),
        (&["--jdk", "/no/such/jdk", "int[1]"], "/no/such/jdk"),
        (&["java.lang.Intger"], "java/lang/Intger"),
        (&["java.util.List"], "java.util.List has no instances"),
        (&["int"], "int has no instances"),
        (&["int[]"], "should have one length"),
        (&["int[-1]"], "NegativeArraySizeException: -1"),
    ];
    for (arguments, complaint) in cases {
        let output = command(arguments);
        assert!(output.code() == Some(1) && output.stderr.contains(complaint), "{output}");
    }
}

#[test]
fn header() {
    isolated(|| step("header", ch03_runtime::vm(), steps::mark_word::report));
}

#[test]
fn bump() {
    isolated(|| step("bump", steps::bump::vm(), steps::bump::report));
}

#[test]
fn bump_without_tlabs() {
    isolated(|| {
        flag::USE_TLAB.set(false);
        step("bump_without_tlabs", steps::bump::vm(), steps::bump::report);
    });
}

#[test]
fn metadata() {
    isolated(|| step("metadata", ch03_runtime::vm(), steps::metadata::report));
}

#[test]
fn frames() {
    isolated(|| step("frames", ch03_runtime::vm(), steps::frames::report));
}

#[test]
fn moving() {
    isolated(|| step("moving", ch03_runtime::vm(), steps::moving::report));
}

#[test]
fn safepoints() {
    isolated(|| step("safepoints", ch03_runtime::vm(), steps::safepoints::report));
}
