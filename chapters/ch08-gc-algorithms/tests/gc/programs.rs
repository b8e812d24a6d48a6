//! Java programs, which must behave as they do on HotSpot however often their objects move.

use jdk_samples::{Sample, check_samples, full, sample, samples};

use crate::{COLLECTORS, VM};

/// The samples of the short run. `references.rs` takes more through every collector.
const QUICK: [&str; 3] = ["ch08/Churn", "ch08/Crowd", "ch08/Hoard"];

/// Whether a sample of the chapters so far prints the same whichever collector runs it.
fn suits_any_collector(sample: &Sample) -> bool {
    let is_so_far = ("ch01".."ch09").contains(&sample.name());
    is_so_far && sample.runs() && !sample.is_siphon_only()
}

/// These allocate or loop too much to finish under stress, or can tell when it collects.
const UNSTRESSED: [&str; 5] =
    ["ch03/FullMetaspace", "ch03/Weigh", "ch07/Cities", "ch08/Idle", "ch08/Redeploy"];

/// In the long run, the samples are dealt out among the collectors.
fn passes_the_samples(turn: usize) {
    let (collector, mut failures) = (COLLECTORS[turn], Vec::new());
    for (index, sample) in samples().iter().enumerate() {
        let is_dealt = index % COLLECTORS.len() == turn;
        let (name, is_in_full) = (sample.name(), full() && is_dealt && suits_any_collector(sample));
        let mut flags = vec![collector, "-XX:+VerifyAfterGC"];
        if is_in_full && !UNSTRESSED.contains(&name) {
            flags.extend(["-XX:+GCALot", "-XX:GCALotInterval=5003"]);
        }
        if (is_in_full || QUICK.contains(&name))
            && let Err(difference) = sample.compare(VM.as_ref(), &flags)
        {
            failures.push(format!("{name}: {difference}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| sample.name().starts_with("ch08/"));
}

#[test]
fn the_samples_pass_under_serial() {
    passes_the_samples(0);
}

#[test]
fn the_samples_pass_under_mark_sweep() {
    passes_the_samples(1);
}

#[test]
fn the_samples_pass_under_semi_space() {
    passes_the_samples(2);
}

#[test]
fn the_samples_pass_under_mark_compact() {
    passes_the_samples(3);
}

#[test]
fn a_loop_that_allocates_many_heapfuls_is_collected() {
    let log = sample("ch08/Churn").run_with(VM, &["-XX:+UseSemiSpaceGC", "-Xlog:gc"]).success();
    let pauses = log.lines().filter(|line| line.contains("Pause Full (Allocation Failure)"));
    assert!((10..40).contains(&pauses.count()), "200 MB through a heap of 16:\n{log}");
}

#[test]
fn the_library_boots_and_links_under_stress() {
    let interval = if full() { "-XX:GCALotInterval=37" } else { "-XX:GCALotInterval=4001" };
    for collector in COLLECTORS {
        let flags = [collector, "-XX:+GCALot", interval, "-XX:+VerifyBeforeGC"];
        sample("ch06/Greeter").check_with(VM, &flags);
    }
}
