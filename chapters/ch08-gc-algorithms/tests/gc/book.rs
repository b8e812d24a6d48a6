//! What the book says about its experiments. Where it reads a log, HotSpot's must say the same.

#[path = "../../../ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;

use ch03_runtime::flag;
use ch03_runtime::prelude::*;
use jdk_samples::{isolated_output, jdk, sample};
use pretty_assertions::assert_eq;

use crate::{VM, on_both, shows_shape};

/// The number that follows `label`, on each line that has it.
fn numbers_after(label: &str, log: &str) -> Vec<usize> {
    let digits = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    log.lines().filter_map(|line| digits(line.split_once(label)?.1)).collect()
}

/// The old generation's kilobytes before and after each collection.
fn old_sizes(log: &str) -> Vec<(usize, usize)> {
    let lines = log.lines().filter(|line| line.contains("Tenured: "));
    lines.map(|it| (numbers_after("Tenured: ", it)[0], numbers_after("->", it)[0])).collect()
}

#[test]
fn the_last_chapter_runs_out_of_memory() {
    let output = isolated_output(|| {
        flag::MAX_HEAP_SIZE.set(16 << 20);
        lab::boot(ch07_strings::vm(), Some(&sample("ch08/Churn").classes()), |t| {
            let (class, main) = (lab::load(t, "Churn")?, ("main", "([Ljava/lang/String;)V"));
            assert!(t.invoke_named(class, main, args![Handle::NULL]).is_err());
            println!("Exception in thread \"main\" {}", t.describe(t.catch()).trim_end());
            Ok(())
        });
    });
    insta::assert_snapshot!("churn_before", output.success());
}

#[test]
fn this_chapter_does_not() {
    let log = sample("ch08/Churn").run_with(VM, &["-Xlog:gc::none"]).success();
    let lines: Vec<_> = log.lines().collect();
    assert_eq!(lines.last(), Some(&"199990000"));
    assert!(lines.len() > 12, "200 MB through a heap of 16:\n{log}");
    shows_shape("churn", &[&lines[..4], &["..."], &lines[lines.len() - 2..]].concat().join("\n"));
}

#[test]
fn a_compaction_has_four_phases() {
    let flags = ["-XX:+UseMarkCompactGC", "-Xlog:gc+phases::none"];
    let log = sample("ch08/Weak").run_with(VM, &flags).success();
    let phases: Vec<_> = log.lines().filter(|line| line.starts_with("GC(0)")).collect();
    assert_eq!(numbers_after("Phase ", &phases.join("\n")), [1, 2, 3, 4]);
}

#[test]
fn our_spaces_are_the_size_of_hotspots_pools() {
    let mut shown = String::new();
    for flags in [&[][..], &["-XX:NewRatio=1"], &["-Xmn10m", "-XX:SurvivorRatio=3"]] {
        let pools = sample("ch08/Pools").run_with(jdk().java(), flags).success();
        let [eden, survivor, old] = ["Eden Space: ", "Survivor Space: ", "Tenured Gen: "]
            .map(|pool| numbers_after(pool, &pools)[0]);
        let flags_here = [&["-Xms60m", "-Xmx60m", "-Xlog:gc+heap"], flags].concat();
        let log = sample("ch08/Weak").run_with(VM, &flags_here).success();
        for size in [format!("({eden}K) From"), format!("({survivor}K)\n"), format!("({old}K)\n")] {
            assert!(log.contains(&size), "{pools}{log}");
        }
        shown += &format!("{}\n{pools}", [&["$ pools"], flags].concat().join(" "));
    }
    shows_shape("pools", &shown);
}

#[test]
fn the_flags_divide_the_young_generation() {
    for (ratio, eden, survivor) in
        [(8, "(8192K) From", "(1024K)\n"), (3, "(6144K) From", "(2048K)\n")]
    {
        for log in on_both("ch08/Eden", &[&format!("-XX:SurvivorRatio={ratio}")]) {
            assert!(log.contains(&format!("->0K{eden}")) && log.contains(survivor), "{log}");
        }
    }
}

#[test]
fn with_a_threshold_of_three_the_fourth_collection_promotes() {
    for log in on_both("ch08/Ageing", &[]) {
        let sizes = old_sizes(&log);
        let promoted: Vec<_> = sizes[1..5].iter().map(|(was, is)| is - was >= 200).collect();
        assert_eq!(promoted, [false, false, false, true], "{log}");
    }
}

#[test]
fn ages_add_up_to_lower_the_threshold() {
    for log in on_both("ch08/Threshold", &[]) {
        assert_eq!(numbers_after("new threshold ", &log)[..4], [15, 15, 3, 3], "{log}");
    }
}

#[test]
fn what_overflows_the_survivor_space_is_promoted_at_once() {
    for log in on_both("ch08/Overflow", &[]) {
        let (was, is) = old_sizes(&log)[0];
        assert!((1900..2300).contains(&(is - was)), "{log}");
    }
}

#[test]
fn a_large_array_is_born_old() {
    for log in on_both("ch08/Pretenure", &["-XX:-UseTLAB"]) {
        let [(_, left), (found, _)] = old_sizes(&log)[..] else { panic!("{log}") };
        assert!(found - left >= 6 << 10, "{log}");
    }
}

#[test]
fn a_full_old_generation_brings_a_full_collection() {
    for log in on_both("ch08/OldFull", &[]) {
        assert!(log.contains("Pause Full (Allocation Failure)"), "{log}");
    }
}

#[test]
fn a_failed_promotion_loses_nothing() {
    let log = sample("ch08/Stuck").run_with(VM, &["-XX:+VerifyAfterGC"]).success();
    let (_, rest) = log.split_once("Promotion failed").unwrap_or_else(|| panic!("{log}"));
    assert!(rest.contains("Pause Full") && rest.ends_with("5000 arrays are intact\n"), "{log}");
}
