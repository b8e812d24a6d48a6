//! The outputs that the book shows.

use insta::assert_snapshot;
use jdk_samples::{jdk, sample, shape};

use crate::SIPHON;
use crate::desk::Desk;

#[test]
fn the_reference_lists_every_option_flag_and_log_tag() {
    let desk = Desk::empty();
    assert_snapshot!("help", desk.siphon("--help").success());
    assert_snapshot!("flags", desk.siphon("--help-extra").success());
    assert_snapshot!("log_help", desk.siphon("-Xlog:help").success());
}

#[test]
fn a_misspelt_flag_gets_the_nearest_name() {
    assert_snapshot!("misspelt", Desk::empty().siphon("-XX:+GCAlot Hello").stderr);
}

#[test]
fn a_flag_that_siphon_lacks_is_ignored_or_refused() {
    let hello = |flags: &[&str]| sample("Hello").run_with(SIPHON, flags);
    let tuned = hello(&["-XX:+AlwaysPreTouch", "-XX:G1ReservePercent=15"]);
    assert_snapshot!("ignored", tuned.stderr + &tuned.stdout);
    assert_snapshot!("refused", hello(&["-XX:+FlightRecorder"]).stderr);
}

#[test]
fn the_table_of_flags_says_which_were_chosen() {
    let table = Desk::empty().siphon("-Xmx64m -XX:+PrintFlagsFinal --version").success();
    let rows: Vec<_> = table.lines().filter(|row| row.contains("HeapSize")).collect();
    assert_snapshot!("flags_final", rows.join("\n"));
}

#[test]
fn one_program_passes_through_every_crate() {
    let log = sample("ch13/Journey").run_with(SIPHON, &["-Xmx16m", "-Xlog:all::tags"]).success();
    let is_wanted = |line: &&str| {
        ["Journey", "GC(0) Pause", "FileOutputStream.writeBytes"]
            .iter()
            .any(|text| line.contains(text))
            || !line.starts_with('[')
    };
    let lines: Vec<_> = log.lines().filter(is_wanted).collect();
    let tags = ["class,load", "class,link", "interpreter", "methodhandles", "gc", "jni"];
    let first = |tag| lines.iter().position(|line| line.starts_with(&format!("[{tag}"))).unwrap();
    assert!(tags.map(first).is_sorted(), "{lines:#?}");
    if jdk().is_reference() {
        // The collector's line holds sizes and a time.
        let steady = |line: &&str| match line.split_once("Failure) ") {
            Some((start, rest)) => format!("{start}Failure) {}", shape(rest)),
            None => format!("{line}\n"),
        };
        assert_snapshot!("journey", lines.iter().map(steady).collect::<String>());
    }
}
