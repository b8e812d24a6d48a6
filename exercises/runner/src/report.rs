//! What a failing test has to say, without what the harness and the panic add to it.

use std::path::{Component, Path, PathBuf};

use exercise_catalog::Exercise;
use jdk_samples::{Output, Status};

/// How a test that has a process to itself passes on the panic in that process.
const RELAYED: &str = "the process exited with code 101";

/// What the test printed, and then how it ended if that is news.
pub fn report(exercise: &Exercise, test: &str, output: &Output) -> String {
    let Some((_, printed)) = output.stdout.split_once("running 1 test\n") else {
        let tests = exercise.tests_path();
        return format!("It is not in the build. Keep the `mod tests;` that brings in {tests}.");
    };
    let printed = printed.split(&format!("tests::{test} --- FAILED")).next().unwrap_or_default();
    let ending = match output.status {
        Status::Exited(101) => String::new(),
        Status::TimedOut => format!(
            "Stopped after {:?}. Is there a loop that never ends, or a lock that is never let go?",
            exercise.notes.timeout
        ),
        status => format!("The test did not finish: it {status}."),
    };
    let mut lines = tidy(printed.lines().chain(output.stderr.lines()));
    if lines.len() > 100 {
        lines.splice(40..lines.len() - 60, ["[...]".to_owned()]);
    }
    format!("{}\n{ending}", lines.join("\n")).trim_matches('\n').to_owned()
}

fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for line in lines {
        let is_after_gap = kept.last().is_none_or(String::is_empty);
        match line {
            RELAYED => _ = kept.pop(),
            "--- stdout" | "--- stderr" | "assertion failed: `(left == right)`" => {}
            "" if is_after_gap => {}
            _ if line.starts_with("note: run with `RUST_BACKTRACE=") => {}
            _ if let Some(place) = place_of_panic(line) => kept.push(format!("At {place}")),
            _ => {
                let line =
                    line.strip_prefix("assertion failed: `(left == right)`: ").unwrap_or(line);
                kept.push(line.chars().take(2000).collect());
            }
        }
    }
    kept
}

/// The file and the line in a panic's heading, in the form that an editor can follow.
fn place_of_panic(line: &str) -> Option<String> {
    let (_, place) = line.strip_prefix("thread '")?.split_once(" panicked at ")?;
    let mut path = PathBuf::new();
    for part in Path::new(place.trim_end_matches(':')).components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            part => path.push(part),
        }
    }
    Some(path.display().to_string())
}
