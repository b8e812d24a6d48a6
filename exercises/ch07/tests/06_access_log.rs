use super::*;
use exercise_lab::{Lab, Run};

const HITS: usize = 20_000;

fn analyse(hits: usize) -> Run {
    let (vm, sources) = (env!("CARGO_BIN_EXE_lab-ch07"), [("06_access_log.java", SOURCE)]);
    let flags = "-Xmx64m -XX:+UseSerialGC -Xlog:gc* -XX:+PrintStringTableStatistics";
    Lab::new(vm, "ch07/labs/Analyser.java", &sources).run(flags, &[&hits.to_string()])
}

/// The first number after `label`.
fn number_after(text: &str, label: &str) -> usize {
    let (_, rest) = text.split_once(label).unwrap_or_else(|| panic!("no {label} in {text}"));
    let mut numbers = rest.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    numbers.next().expect("a number")
}

#[test]
fn a_hit_takes_at_most_160_bytes() {
    // A full collection leaves all that is alive in the old generation.
    let live = |run: &Run| {
        let mut full = run.log().skip_while(|line| !line.contains("System.gc()"));
        number_after(full.find(|line| line.contains("Tenured")).expect("a collection"), "->") << 10
    };
    let run = analyse(HITS);
    let each = (live(&run) - live(&analyse(1))) / HITS;
    run.insist(each <= 160, format!("a hit takes {each} bytes of heap"));
}

#[test]
fn only_what_repeats_is_interned() {
    let entries = |run: &Run| number_after(&run.output.stdout, "Number of entries");
    let run = analyse(HITS);
    let gained = entries(&run).saturating_sub(entries(&analyse(1)));
    run.insist(gained <= 1000, format!("the string table has gained {gained} entries"));
}
