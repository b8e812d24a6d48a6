use super::*;
use ch12_tools::report::{Pause, TRACE_FILE};
use pretty_assertions::assert_eq;

fn pause(before: u64, after: u64) -> Line {
    let pause = Pause { kind: "Young".into(), cause: None, length: 1, before, after, committed: 0 };
    Line { time: 0, entry: Entry::Pause(pause) }
}

fn end(used: u64) -> Line {
    Line { time: 0, entry: Entry::End { used, committed: 0, max: 0 } }
}

#[test]
fn the_heap_rises_between_pauses() {
    assert_eq!(allocated(&[pause(100, 10), pause(110, 30), end(35)]), 205);
}

#[test]
fn a_run_with_no_pause_has_allocated_too() {
    assert_eq!(allocated(&[end(70)]), 70);
}

#[test]
fn a_heap_that_was_swept_between_pauses_counts_nothing_for_that_stretch() {
    assert_eq!(allocated(&[pause(100, 90), pause(40, 20), end(25)]), 105);
}

#[test]
fn a_real_run_comes_out_within_a_tenth() {
    jdk_samples::isolated(|| {
        let folder = tempfile::tempdir().unwrap();
        TRACE_FILE.set(folder.path().join("trace").display().to_string());
        ch03_runtime::flag::MAX_HEAP_SIZE.set(64 << 20);
        let source = "class Main {
            static byte[][] kept = new byte[20_000][];
            static int run() {
                for (int i = 0; i < 200_000; i++) kept[i % kept.length] = new byte[984];
                return 0;
            }
        }";
        exercises_ch12::run_java(ch12_tools::vm(), source);
        let text = std::fs::read_to_string(TRACE_FILE.get()).unwrap();
        let trace: Vec<Line> = text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        let total = allocated(&trace);
        assert!((195_000_000..220_000_000).contains(&total), "{total}");
    });
}
