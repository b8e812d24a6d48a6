//! Java programs, which must behave as they do on HotSpot whichever collector they get.

use jdk_samples::{check_samples, full, sample, samples};

use crate::{CMS, G1, PARALLEL, SERIAL, VM, count};

const SIMPLE: [&str; 3] = ["-XX:+UseMarkSweepGC", "-XX:+UseSemiSpaceGC", "-XX:+UseMarkCompactGC"];
const GANG: &str = "-XX:ParallelGCThreads=3";

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| sample.name().starts_with("ch09/"));
}

/// Runs `Rewire` with the verifier, and compares it with HotSpot. It goes on to further seeds until
/// there have been some pauses of one kind, since a cycle may be slow to reach its remark.
fn rewire(flags: &[&str], kind: &str) {
    let classes = sample("ch09/Rewire").classes();
    let (least_seeds, steps) = if full() { (3, "120000") } else { (1, "50000") };
    let mut pauses = 0;
    for seed in 1..=50 {
        let program = ["Rewire", &seed.to_string(), steps];
        let oracle = [&["-XX:TieredStopAtLevel=1"], &program[..]].concat();
        let expected = classes.run_on(jdk_samples::jdk().java(), &oracle).success();
        let common = ["-Xmx40m", "-XX:+VerifyAfterGC", "-Xlog:gc"];
        let log = classes.run_on(VM, &[&common, flags, &program].concat()).success();
        assert!(log.contains(&expected), "seed {seed} should give {expected}{log}");
        pauses += count(&log, kind);
        if seed >= least_seeds && pauses >= 2 {
            return;
        }
    }
    panic!("fifty runs with {flags:?} had {pauses} pauses of the kind {kind}");
}

#[test]
fn graphs_match_their_models_under_the_simple_collectors() {
    for collector in SIMPLE {
        rewire(&[collector], "Full");
    }
}

#[test]
fn graphs_match_their_models_under_the_generational_collectors() {
    for collector in [SERIAL, PARALLEL, "-XX:+UseParNewGC"] {
        rewire(&[collector, GANG, "-Xmn2m"], "Young");
    }
}

#[test]
fn graphs_match_their_models_while_cms_marks() {
    for remark in ["-XX:-CMSScavengeBeforeRemark", "-XX:+CMSScavengeBeforeRemark"] {
        let eager = "-XX:CMSInitiatingOccupancyFraction=0";
        rewire(&[CMS, GANG, "-XX:ConcGCThreads=2", "-Xmn1m", eager, remark], "Remark");
    }
}

#[test]
fn graphs_match_their_models_while_g1_marks() {
    let eager = ["-XX:InitiatingHeapOccupancyPercent=0", "-XX:-G1UseAdaptiveIHOP"];
    let flags = [G1, GANG, "-XX:ConcGCThreads=2", "-Xmn1m", "-XX:MaxTenuringThreshold=1"];
    rewire(&[&flags[..], &eager].concat(), "Remark");
}

#[test]
fn a_full_heap_is_a_prompt_and_catchable_error_under_every_collector() {
    let hoard = sample("ch08/Hoard");
    for collector in SIMPLE.into_iter().chain([SERIAL, PARALLEL, CMS, G1]) {
        let log = hoard.run_with(VM, &[collector, "-Xlog:gc"]).success();
        let said = log.lines().filter(|line| !line.starts_with('['));
        assert!(said.eq(hoard.recorded().lines()), "{collector}:\n{log}");
        assert!(count(&log, "Full") <= 3 * 12, "{collector} tried for too long:\n{log}");
    }
}

/// Checks the samples that leave the collector to us: a few, and in the long run every third one,
/// starting from `turn`.
fn check_under(collector: &str, turn: usize) {
    let few = ["ch06/Greeter", "ch08/Strengths"];
    let is_ours =
        |text: &str| text.lines().take(6).any(|it| it.contains("GC") && it.contains("-XX"));
    let mut problems = Vec::new();
    for (index, sample) in samples().iter().enumerate() {
        if !(few.contains(&sample.name()) || full() && index % 3 == turn) {
            continue;
        }
        let source = std::fs::read_to_string(sample.file()).unwrap();
        let is_covered = ("ch01".."ch10").contains(&sample.name());
        if !is_covered || !sample.runs() || sample.is_siphon_only() || is_ours(&source) {
            continue;
        }
        let sizes_the_heap = source.contains("-Xm");
        let mut runs =
            vec![if sizes_the_heap { vec![collector] } else { vec![collector, "-Xmx64m"] }];
        // Verifying a full heap at every few safepoints would take hours.
        if !sizes_the_heap && sample.name() < "ch07" {
            runs.push(vec![
                collector,
                "-XX:+GCALot",
                "-XX:GCALotInterval=5003",
                "-XX:+VerifyAfterGC",
            ]);
        }
        for flags in runs {
            let problem = sample.compare(VM.as_ref(), &flags).err();
            problems.extend(problem.map(|it| format!("{} with {flags:?}: {it}", sample.name())));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn other_chapters_samples_run_under_parallel() {
    check_under(PARALLEL, 0);
}

#[test]
fn other_chapters_samples_run_under_cms() {
    check_under(CMS, 1);
}

#[test]
fn other_chapters_samples_run_under_g1() {
    check_under(G1, 2);
}
