//! Java programs, which must behave as they do on HotSpot however often their objects move.

use jdk_samples::{check_samples, sample};

const VM: &str = env!("CARGO_BIN_EXE_ch08-gc-algorithms");

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| sample.name().starts_with("ch08/"));
}

#[test]
fn a_loop_that_fills_the_last_chapters_heap_is_collected() {
    let log = sample("ch08/Churn").run_with(VM, &["-Xlog:gc"]).success();
    let pauses = log.lines().filter(|line| line.contains("Pause Full (Allocation Failure)"));
    assert!((10..40).contains(&pauses.count()), "200 MB through a heap of 16:\n{log}");
}

#[test]
fn the_library_boots_and_links_under_stress() {
    let interval = if jdk_samples::full() { 37 } else { 2003 };
    let interval = format!("-XX:GCALotInterval={interval}");
    let flags = ["-XX:+GCALot", &interval, "-XX:+VerifyBeforeGC"];
    sample("ch06/Greeter").check_with(VM, &flags);
}
