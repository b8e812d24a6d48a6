//! Choosing a collector, and what it then writes in the log.

use std::collections::BTreeSet;

use jdk_samples::{jdk, run, sample, shape};

use crate::{CMS, G1, PARALLEL, SERIAL, VM};

fn launch(flags: &str) -> jdk_samples::Output {
    run(jdk().command(VM).args(flags.split(' ')).args(["-Xlog:gc", "-version"]))
}

#[test]
fn impossible_flags_stop_the_launch() {
    let several = "Multiple garbage collectors selected";
    let mut cases = vec![
        (format!("{G1} {SERIAL}"), several),
        (format!("{PARALLEL} {CMS}"), several),
        (format!("{PARALLEL} -XX:+UseParNewGC"), several),
        (format!("{CMS} -XX:+UseParallelOldGC"), several),
        ("-XX:-UseSerialGC".into(), "Garbage collector not selected"),
        ("-XX:+UseZGC".into(), "Siphon does not have it"),
        ("-XX:UseSerialGC".into(), "Missing +/- setting"),
        ("-XX:+UseConMarkSweepGC".into(), "Did you mean '(+/-)UseConcMarkSweepGC'?"),
        (format!("{G1} -Xmx2m"), "at least four regions"),
        (format!("{G1} -XX:G1HeapRegionSize=3m"), "a power of two"),
        (format!("{G1} -XX:MaxGCPauseMillis=0"), "at least 1"),
        (format!("{G1} -XX:InitiatingHeapOccupancyPercent=101"), "a percentage"),
        (format!("{CMS} -XX:CMSInitiatingOccupancyFraction=101"), "a percentage"),
    ];
    for collector in [SERIAL, PARALLEL, CMS, G1] {
        cases.extend([
            (format!("{collector} -Xms64m -Xmx32m"), "larger value than the maximum"),
            (format!("{collector} -Xmn32m -Xmx32m"), "leaves no room"),
            (format!("{collector} -XX:NewSize=16m -XX:MaxNewSize=8m"), "larger than MaxNewSize"),
            (format!("{collector} -XX:SurvivorRatio=0"), "at least 1"),
            (format!("{collector} -XX:MaxTenuringThreshold=17"), "at most 16"),
            (format!("{collector} -XX:TargetSurvivorRatio=101"), "a percentage"),
        ]);
    }
    for (flags, message) in cases {
        let output = launch(&flags);
        assert!(output.code() == Some(1) && output.text().contains(message), "{flags}: {output}");
    }
}

#[test]
fn the_largest_numbers_are_taken_or_refused_but_never_overflow() {
    let flags = "SurvivorRatio NewRatio NewSize MaxNewSize PretenureSizeThreshold GCTimeRatio \
                 MaxGCPauseMillis SoftRefLRUPolicyMSPerMB G1HeapRegionSize";
    let weak = sample("ch08/Weak");
    for (flag, collector) in flags.split(' ').flat_map(|it| [(it, PARALLEL), (it, G1)]) {
        let output = weak.run_with(VM, &[collector, &format!("-XX:{flag}={}", usize::MAX - 1)]);
        let is_refused = output.code() == Some(1) && output.text().starts_with("Error occurred");
        assert!(is_refused || output.text() == weak.recorded(), "{collector} {flag}: {output}");
    }
}

#[test]
fn the_pairings_of_jdk_8_are_accepted() {
    for (flags, name) in [
        ("-XX:+UseParallelOldGC", "Parallel"),
        ("-XX:+UseParallelGC -XX:-UseParallelOldGC", "Parallel"),
        ("-XX:+UseParNewGC", "ParNew"),
        ("-XX:+UseConcMarkSweepGC -XX:+UseParNewGC", "Concurrent Mark Sweep"),
        ("-XX:+UseConcMarkSweepGC -XX:-UseParNewGC", "Concurrent Mark Sweep"),
        ("-client", "Serial"),
    ] {
        assert!(launch(flags).success().contains(&format!("Using {name}\n")), "{flags}");
    }
}

#[test]
fn every_line_of_the_log_has_the_shape_of_one_of_hotspots() {
    if !jdk().is_reference() {
        return;
    }
    let classes = sample("ch09/Boxes").classes();
    let frames = sample("ch09/Frames").classes();
    for collector in [SERIAL, PARALLEL, G1] {
        let shapes = |vm: &std::path::Path| {
            let flags = [collector, "-Xms32m", "-Xmx32m", "-Xmn4m", "-Xlog:gc,gc+heap::tags"];
            let log = classes.run_on(vm, &[&flags[..], &["Boxes"]].concat()).success();
            let more = frames.run_on(vm, &[&flags[..], &["Frames"]].concat()).success();
            (log + &more).lines().map(|line| shape(&line.replace(' ', ""))).collect::<BTreeSet<_>>()
        };
        let (ours, theirs) = (shapes(VM.as_ref()), shapes(&jdk().java()));
        // Whether a cycle starts, and what it finds, depends on the clock.
        let timed = "Concurrent Remark Cleanup Mixed Humongous Full(Alloc Compaction To-space";
        let is_timed = |line: &&String| timed.split(' ').any(|it| line.contains(it));
        let strange: Vec<_> = ours.difference(&theirs).filter(|it| !is_timed(it)).collect();
        assert!(ours.len() > 5 && strange.is_empty(), "{strange:#?} are not in {theirs:#?}");
    }
}
