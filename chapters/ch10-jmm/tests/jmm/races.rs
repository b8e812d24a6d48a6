//! The race detector: it must find each race once, and nothing else.

use indoc::indoc;
use jdk_samples::{Output, compile, full, jdk, sample};
use pretty_assertions::assert_eq;

use crate::VM;

const DETECT: &str = "-XX:+DetectRaces";

/// The variables that were reported, in the order of their names.
fn raced(output: &Output) -> Vec<&str> {
    assert_eq!(output.code(), Some(0), "{}", output.text());
    let names = output.stderr.lines().filter_map(|line| line.strip_prefix("Data race on "));
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

fn detect(name: &str) -> Output {
    sample(&format!("ch10/{name}")).run_with(VM, &[DETECT])
}

#[test]
fn a_race_is_found_on_a_run_that_gave_the_right_answer() {
    let output = detect("Lucky");
    assert_eq!((raced(&output), &*output.stdout), (vec!["Lucky.cups"], "2\n"));
    if jdk().is_reference() {
        // The line in `Thread.java` moves between updates of the JDK.
        let lines = output.stderr.lines().filter(|line| !line.contains("java.lang.Thread"));
        insta::assert_snapshot!("lucky", lines.collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn every_broken_sample_is_caught() {
    assert_eq!(raced(&detect("StopFlag")), ["StopFlag.stop"]);
    assert_eq!(raced(&detect("Publish")), ["Publish$Cup.sugar", "Publish.served"]);
    assert_eq!(raced(&detect("Halves")), ["element 4 of int[]"]);
    let singleton = detect("Singleton");
    assert_eq!(raced(&singleton)[0], "Singleton$Broken.instance");
    assert!(!singleton.stderr.contains("Mended"), "{}", singleton.stderr);
}

#[test]
fn two_locks_are_a_race_and_one_lock_loses_nothing() {
    let output = detect("Drift");
    assert_eq!(raced(&output), ["Drift.plain", "Drift.underTwo"]);
    assert!(output.stdout.ends_with("one lock: off by 0\natomic: off by 0\n"), "{}", output.stdout);
}

#[test]
fn correct_programs_get_no_report() {
    let more = if full() { &["Stress", "Stripes", "Retries", "Modes"][..] } else { &[] };
    for name in ["Edges", "Library"].iter().chain(more) {
        sample(&format!("ch10/{name}")).check_with(VM, &[DETECT]);
    }
}

#[test]
fn a_race_is_followed_through_collections_and_a_loop_is_reported_once() {
    let classes = compile(indoc! {r#"
        class Main {
            long moved;
            static Object garbage;
            static void fill(String[][] rows) { for (int i = 0; i < rows.length; i++) rows[i] = null; }

            public static void main(String[] args) throws Exception {
                Main main = new Main();
                String[][] rows = new String[1000][];
                Thread other = new Thread() { public void run() { main.moved = 1; fill(rows); } };
                other.start();
                for (int i = 0; i < 20_000; i++) { garbage = new byte[2000]; new Main().moved = i; }
                main.moved = 2;
                fill(rows);
                other.join();
            }
        }
    "#});
    let output = classes.run_on(VM, &[DETECT, "-XX:+UseSerialGC", "-Xmx16m", "Main"]);
    let names = raced(&output);
    assert!(matches!(names[..], ["Main.moved", it] if it.ends_with("of java.lang.String[][]")));
    assert!(output.stderr.ends_with("Found 2 data races\n"), "{}", output.stderr);
}

#[test]
fn watching_changes_no_exception() {
    for name in ["ch04/EveryThrow", "ch04/EveryInit", "ch05/NullMessages"] {
        sample(name).check_with(VM, &[DETECT]);
    }
}
