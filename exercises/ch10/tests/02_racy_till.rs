use super::*;
use pretty_assertions::assert_eq;

#[test]
fn the_detector_has_nothing_to_say() {
    let output = jdk_samples::isolated_output(|| {
        ch10_jmm::DETECT_RACES.set(true);
        println!("banked {}", exercises_ch10::run_java(ch10_jmm::vm(), SOURCE));
    });
    assert!(output.stderr.is_empty(), "{}", output.stderr);
    assert_eq!(output.success(), "banked 1200\n");
}

#[test]
fn one_field_at_most_is_volatile() {
    let code = SOURCE.lines().filter_map(|line| line.split("//").next());
    assert!(code.filter(|line| line.contains("volatile ")).count() <= 1);
}
