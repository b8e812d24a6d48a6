//! Every sample must print the same and exit the same on Siphon as on HotSpot.

use jdk_samples::{check_samples, full, jdk, run, sample};

use crate::SIPHON;

#[test]
fn every_sample_behaves_as_on_hotspot() {
    check_samples(SIPHON, |sample| !sample.name().starts_with("bench"));
}

#[test]
fn every_benchmark_gives_hotspots_answer() {
    // Each takes seconds on a VM that was built for testing, so the short run has only one.
    check_samples(SIPHON, |it| {
        it.name() == "bench/Text" || full() && it.name().starts_with("bench/")
    });
}

#[test]
fn hello_world_survives_a_collection_wherever_there_could_be_one() {
    let interval = if full() { "-XX:GCALotInterval=1" } else { "-XX:GCALotInterval=50" };
    sample("Hello").check_with(SIPHON, &["-XX:+GCALot", interval]);
}

#[test]
fn javac_writes_the_same_bytes_on_either_vm() {
    let (desk, journey) = (crate::desk::Desk::empty(), sample("ch13/Journey"));
    for (vm, folder) in [(jdk().java(), "theirs"), (SIPHON.into(), "ours")] {
        let javac = ["-m", "jdk.compiler/com.sun.tools.javac.Main", "-d", folder];
        run(desk.command(vm).args(javac).arg(journey.file())).success();
    }
    let read = |folder| std::fs::read(desk.path(folder).join("Journey.class")).unwrap();
    assert_eq!(read("theirs"), read("ours"));
}

#[test]
fn javac_runs_on_siphon_to_launch_a_source_file() {
    let hello = sample("Hello");
    assert_eq!(run(jdk().command(SIPHON).arg(hello.file())).success(), hello.recorded());
}
