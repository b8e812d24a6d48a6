use super::*;
use exercise_lab::{Lab, Run};

/// Runs `labs/Office.java`, and checks that these classes were left asleep.
#[track_caller]
fn office(commands: &[&str], asleep: &[&str]) -> Run {
    let (vm, sources) = (env!("CARGO_BIN_EXE_lab-ch04"), [("08_slow_start.java", SOURCE)]);
    let run = Lab::new(vm, "ch04/labs/Office.java", &sources).run("-Xlog:class+init", commands);
    for class in asleep {
        let line = run.log().find(|line| line.split(' ').nth(1) == Some(class));
        run.insist(line.is_none(), format!("{class} was initialised: {}", line.unwrap_or("")));
    }
    run
}

#[test]
fn asking_for_the_version_wakes_nothing() {
    office(&["version"], &["Dictionary", "Fonts"]).prints(&["Tool 1.0", "made 0 and 0"]);
}

#[test]
fn spelling_needs_one_dictionary_and_no_fonts() {
    office(&["spell", "spell"], &["Fonts"]).prints(&["the", "the", "made 1 and 0"]);
}

#[test]
fn printing_needs_one_set_of_fonts_and_no_dictionary() {
    let line = "hello in 24 point";
    office(&["print", "print"], &["Dictionary"]).prints(&[line, line, "made 0 and 1"]);
}

#[test]
fn two_threads_share_what_one_of_them_makes() {
    office(&["spell-twice", "print-twice"], &[]).prints(&["made 1 and 1"]);
}

#[test]
fn an_outage_is_not_for_ever() {
    let run = office(&["offline", "spell", "online", "spell"], &[]);
    run.prints(&["java.lang.IllegalStateException: offline", "the", "made 1 and 0"]);
}
