use super::*;
use pretty_assertions::assert_eq;

/// Hides these culprits among a thousand flags. It takes all of them to fail.
#[track_caller]
fn finds(culprits: &[&str]) {
    let names = Vec::from_iter((0..1000).map(|number| number.to_string()));
    let mut runs = 0;
    let found = shrink(&Vec::from_iter(names.iter().map(String::as_str)), |flags| {
        runs += 1;
        culprits.iter().all(|culprit| flags.contains(culprit))
    });
    assert_eq!(found, culprits);
    assert!(runs <= 25 * culprits.len().max(1), "that took {runs} runs");
}

#[test]
fn one_culprit_among_a_thousand() {
    ["0", "617", "999"].iter().for_each(|culprit| finds(&[culprit]));
}

#[test]
fn culprits_may_be_far_apart() {
    finds(&["3", "998"]);
    finds(&["99", "499", "500", "750"]);
}

#[test]
fn it_may_fail_with_no_flags_at_all() {
    finds(&[]);
    assert_eq!(shrink(&[], |_| true), [""; 0]);
}

#[test]
fn a_flag_that_only_undoes_another_is_innocent() {
    for flags in [["undo", "crash", "hide"], ["hide", "crash", "undo"], ["undo", "hide", "crash"]] {
        let fails = |flags: &[&str]| {
            flags.contains(&"crash") && (flags.contains(&"undo") || !flags.contains(&"hide"))
        };
        assert_eq!(shrink(&flags, fails), ["crash"]);
    }
}

#[test]
fn it_finds_why_siphon_will_not_start() {
    let script = "-Xss2m -XX:+UseParallelGC -ea -Xmx256m -XX:MaxInlineLevel=9 -Dmode=fast -Xms64m \
        -XX:+UseBiasedLocking -XX:SurvivorRatio=4 -XX:+UseG1GC -XX:-UsePerfData -Xbatch";
    let found = shrink(&Vec::from_iter(script.split(' ')), |flags| {
        let mut siphon = jdk_samples::jdk().command(env!("CARGO_BIN_EXE_lab-ch13"));
        jdk_samples::run(siphon.args(flags).arg("-version")).code() != Some(0)
    });
    assert_eq!(found, ["-XX:+UseParallelGC", "-XX:+UseG1GC"]);
}
