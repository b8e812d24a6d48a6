//! The samples of every chapter, when all that they run is compiled.

use jdk_samples::{full, samples};

use crate::VM;

/// With these, a method is at tier 4 after a hundredth of the usual calls.
const SOON: [&str; 4] = [
    "-XX:Tier3InvocationThreshold=5",
    "-XX:Tier3BackEdgeThreshold=20",
    "-XX:Tier4InvocationThreshold=100",
    "-XX:Tier4BackEdgeThreshold=400",
];

#[test]
fn the_benchmarks_give_their_answers_under_every_collector() {
    let collectors =
        ["Serial", "G1", "ConcMarkSweep", "Parallel", "SemiSpace", "MarkSweep", "MarkCompact"];
    let programs = samples().into_iter().filter(|it| it.name().starts_with("bench/"));
    let share = if full() { 1 } else { 3 };
    for (program, collector) in programs.step_by(share).zip(collectors.iter().cycle()) {
        let collector = format!("-XX:+Use{collector}GC");
        let flags = [&SOON[..], &[&collector, "-Xmx48m"]].concat();
        assert_eq!(
            program.run_with(VM, &flags).text(),
            program.recorded(),
            "{} {collector}",
            program.name()
        );
    }
}

#[test]
fn graphs_that_threads_rewire_stay_whole_under_the_concurrent_collectors() {
    let rewire = jdk_samples::sample("ch09/Rewire");
    for collector in ["-XX:+UseG1GC", "-XX:+UseConcMarkSweepGC"] {
        let flags = [&SOON[..], &[collector, "-XX:+VerifyAfterGC"]].concat();
        assert_eq!(rewire.run_with(VM, &flags).text(), rewire.recorded(), "{collector}");
    }
}

#[test]
fn asking_whether_a_reference_is_clear_does_not_keep_its_object_alive() {
    let retired = jdk_samples::sample("ch09/Retired");
    let flags = [&SOON[..], &["-Xbatch", "-Dpatience=100000000"]].concat();
    assert_eq!(retired.run_with(VM, &flags).text(), retired.recorded());
}
