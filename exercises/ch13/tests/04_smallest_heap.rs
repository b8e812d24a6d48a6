use super::*;
use jdk_samples::{Status, compile};
use pretty_assertions::assert_eq;

const ERROR: &str = "java.lang.OutOfMemoryError: Java heap space";

fn output(code: i32, stdout: &str, stderr: &str) -> Output {
    let (stdout, stderr, status) = (stdout.into(), stderr.into(), Status::Exited(code));
    Output { stdout, stderr, status, elapsed: Default::default(), peak_memory: 0 }
}

#[test]
fn it_finds_the_edge_in_a_dozen_runs() {
    for needed in [1, 2, 777, 2047, 2048] {
        let mut runs = 0;
        let found = smallest_heap(2048, |size| {
            runs += 1;
            assert!((1..=2048).contains(&size), "you asked for {size} MB");
            if size < needed { output(1, "", ERROR) } else { output(0, "", "a harmless warning") }
        });
        assert_eq!(found.ok(), Some(needed));
        assert!(runs <= 12, "that took {runs} runs");
    }
}

#[test]
fn the_error_counts_wherever_it_is_reported() {
    let run = |size| match size {
        ..40 => output(1, ERROR, ""),
        40..50 => output(0, "", ERROR),
        _ => output(0, "", ""),
    };
    assert_eq!(smallest_heap(64, run).ok(), Some(50));
}

#[test]
fn other_failures_are_not_taken_for_a_small_heap() {
    let code = |outcome: Result<u32, Output>| outcome.map_err(|output| output.code());
    assert_eq!(code(smallest_heap(64, |_| output(0, "", ERROR))), Err(Some(0)));
    assert_eq!(code(smallest_heap(64, |_| output(1, "", "no such class"))), Err(Some(1)));
    let crashes = |size| output(if size < 60 { 134 } else { 0 }, "", "");
    assert_eq!(code(smallest_heap(64, crashes)), Err(Some(134)));
}

#[test]
fn twenty_megabytes_need_more_than_twenty() {
    let classes = compile(
        "class Main extends Thread {
            public void run() {
                byte[][] kept = new byte[20 * 64][];
                for (int i = 0; i < 2 * kept.length; i++) kept[i % kept.length] = new byte[16_368];
            }
            public static void main(String[] args) { new Main().start(); }
        }",
    );
    for collector in ["MarkCompact", "Serial", "G1"] {
        let choice = format!("-XX:+Use{collector}GC");
        let run = |size| {
            classes.run_on(
                env!("CARGO_BIN_EXE_lab-ch13"),
                &[&choice, &*format!("-Xmx{size}m"), "Main"],
            )
        };
        let least = smallest_heap(64, run).unwrap_or_else(|output| panic!("{output}"));
        println!("{collector} needs {least} MB");
        assert!(least > 20);
    }
}
