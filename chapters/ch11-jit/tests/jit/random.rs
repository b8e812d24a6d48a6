//! Made-up programs must do the same in every tier: results, exceptions, messages and traces.
//!
//! `SIPHON_SEEDS=100..200` tries others than the usual few.

use std::ops::Range;

use jdk_samples::{compile_files, full};

use crate::{VM, generate};

/// Thresholds so low that a method is compiled, and compiled again, in each phase of a short run.
const SOON: &str = "-Xbatch -XX:+VerifyCranelift -XX:CompileCommand=compileonly,*Prelude*::* \
    -XX:CompileCommand=compileonly,Generated::* -XX:Tier3InvocationThreshold=3 \
    -XX:Tier3BackEdgeThreshold=10 -XX:Tier4InvocationThreshold=25";

fn seeds() -> Range<u64> {
    let chosen = std::env::var("SIPHON_SEEDS").ok().and_then(|text| {
        let (first, end) = text.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    });
    chosen.unwrap_or(if full() { 0..12 } else { 0..2 })
}

fn agrees_with_the_interpreter(flags: &str, calls: &str) {
    for seed in seeds() {
        let text = generate::program(seed);
        let files = [("Prelude.java", include_str!("Prelude.java")), ("Generated.java", &text)];
        let classes = compile_files(&files, &[]).unwrap_or_else(|errors| panic!("{errors}"));
        let run = |flags: &str| {
            let arguments: Vec<_> = flags.split_whitespace().chain(["Prelude", calls]).collect();
            classes.run_on(VM, &arguments).text()
        };
        let (wanted, log) = (run("-Xint"), run(&format!("{flags} -Xlog:jit+compilation::tags")));
        let (compiled, got): (String, String) =
            log.split_inclusive('\n').partition(|it| it.starts_with("[jit"));
        let is_refusal = |line: &&str| {
            line.contains("SKIPPED") && !line.contains("class loading") && !line.contains("huge")
        };
        assert_eq!(compiled.lines().find(is_refusal), None, "seed {seed}");
        assert!(compiled.contains("Generated::m"), "nothing was compiled with {flags}");
        assert!(wanted.contains("phase 2, method 11"), "seed {seed}: {wanted}");
        let difference = got.lines().zip(wanted.lines()).find(|(got, wanted)| got != wanted);
        let place = classes.path().display();
        assert!(got == wanted, "seed {seed}, in {place}, with {flags}: {difference:?}\n{got}");
    }
}

#[test]
fn templates_agree() {
    for tier in 1..=3 {
        agrees_with_the_interpreter(&format!("{SOON} -XX:TieredStopAtLevel={tier}"), "50");
    }
}

#[test]
fn optimised_methods_agree() {
    agrees_with_the_interpreter(SOON, "400");
}

#[test]
fn loops_that_are_replaced_as_they_run_agree() {
    let only_loops = "-XX:Tier4InvocationThreshold=1g -XX:Tier4MinInvocationThreshold=1g";
    agrees_with_the_interpreter(
        &format!("{SOON} {only_loops} -XX:Tier4BackEdgeThreshold=60"),
        "100",
    );
}

#[test]
fn code_with_no_profile_to_speak_of_agrees() {
    agrees_with_the_interpreter(
        &format!("{SOON} -XX:Tier4InvocationThreshold=1 -XX:-Inline"),
        "100",
    );
}

#[test]
fn code_that_keeps_being_thrown_away_agrees() {
    agrees_with_the_interpreter(&format!("{SOON} -XX:DeoptimizeALotInterval=150"), "100");
}

#[test]
fn code_whose_objects_keep_moving_agrees() {
    agrees_with_the_interpreter(&format!("{SOON} -XX:+GCALot -XX:GCALotInterval=3001"), "60");
}
