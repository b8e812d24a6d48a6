//! The step programs, whose output the book shows.

use insta::assert_snapshot;
use jdk_samples::{isolated_output, sample, shape};
use pretty_assertions::assert_eq;

#[path = "../../examples"]
#[allow(dead_code, reason = "each is a program of its own")]
mod step {
    pub mod clocks;
    pub mod monitors;
    pub mod outcomes;
    pub mod spinning;
    pub mod words;
}

fn output<R>(step: impl FnOnce() -> R) -> String {
    isolated_output(|| drop(step())).success()
}

/// Checks the shape of some output that differs from run to run, and returns its recording.
fn recorded(name: &str, text: &str) -> String {
    let recording = crate::recording(name, || text.into());
    assert_eq!(shape(&recording), shape(text));
    recording
}

#[test]
fn weaker_models_allow_more() {
    assert_snapshot!("outcomes", output(step::outcomes::main));
}

#[test]
fn clocks_find_the_write_that_the_lock_does_not_cover() {
    assert_snapshot!("clocks", output(step::clocks::main));
}

#[test]
fn the_last_chapter_gives_every_receipt_a_monitor() {
    let run = || assert!(step::monitors::run(ch09_collectors::vm()) >= 200_000);
    assert_snapshot!("before", output(run));
}

#[test]
fn this_chapter_gives_none() {
    assert_snapshot!("after", output(|| assert_eq!(step::monitors::run(ch10_jmm::vm()), 0)));
}

#[test]
fn the_lock_stack_counts_and_the_mark_word_names() {
    assert_snapshot!("words", output(step::words::main));
}

#[test]
fn spinning_is_tried_on_short_holds_and_long() {
    let text = recorded("spinning", &output(step::spinning::main));
    let numbers: Vec<u32> = text.split([' ', ',', '\n']).flat_map(str::parse).collect();
    let [_, won, lost, short, _, _, _, long] = numbers[..] else { panic!("{text}") };
    assert!(won > 10 * lost && short > 10 * long, "record this on two idle cores");
}

#[test]
fn nothing_spins_on_one_processor() {
    let text = output(|| {
        // SAFETY: the set is ours, and both calls keep within its size.
        unsafe {
            let mut only_this = std::mem::zeroed();
            libc::CPU_SET(libc::sched_getcpu() as usize, &mut only_this);
            assert_eq!(libc::sched_setaffinity(0, size_of_val(&only_this), &only_this), 0);
        }
        step::spinning::main()
    });
    assert_snapshot!("one_processor", text);
}

#[test]
fn a_budget_doubles_when_it_wins_and_halves_down_to_a_floor() {
    use ch10_jmm::locks::spin::adapt;
    assert_eq!([adapt(64, true), adapt(64, false), adapt(16, false)], [128, 32, 16]);
}

#[test]
fn the_logs_of_a_mark_words_life() {
    let log = |flags: &[&str]| {
        let text = sample("ch10/Marks").run_with(crate::VM, flags).success();
        let lines = text.lines().filter(|line| !line.starts_with('[') || line.contains("'Marks'"));
        lines.map(|line| format!("{line}\n")).collect::<String>()
    };
    recorded("inflation", &log(&["-Xlog:monitorinflation::tags"]));
    recorded("biased", &log(&["-XX:+UseBiasedLocking", "-Xlog:biasedlocking::tags"]));
}
