//! Running one exercise's tests, each in a process of its own, until one fails.

use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Error, Result};
use exercise_catalog::Exercise;
use jdk_samples::{Jdk, Output, run_within};

use crate::compile::{Build, build};
use crate::report::report;
use crate::show;

/// How long a test may run before the reader is told which one it is.
const PATIENCE: Duration = Duration::from_secs(4);

pub enum Verdict {
    Solved,
    /// The code does not compile, for these reasons.
    Broken(String),
    /// This many tests passed, and the next one did not.
    Failed {
        passed: usize,
        report: String,
    },
}

impl Verdict {
    pub fn is_solved(&self) -> bool {
        matches!(self, Verdict::Solved)
    }
}

/// `has_changed` says that the reader's files are not those that were checked last time.
pub fn check(root: &Path, exercise: &Exercise, has_changed: bool) -> Result<Verdict> {
    Jdk::find().map_err(Error::msg)?;
    let mut paths = exercise.files.iter().map(|file| exercise.reader_path(file));
    if let Some(path) = paths.find(|path| !root.join(path).exists()) {
        let advice = format!("`cargo learn reset {}` brings it back", exercise.name);
        return Ok(Verdict::Broken(format!("{path} is missing; {advice}.")));
    }
    let binary = match build(root, exercise)? {
        // Cargo goes by dates, and a saved attempt that is moved back has an old one.
        Build::Old(binary) if has_changed => {
            fs::remove_file(binary)?;
            return check(root, exercise, false);
        }
        Build::New(binary) | Build::Old(binary) => binary,
        Build::Failed(errors) => return Ok(Verdict::Broken(errors)),
    };
    for (passed, test) in exercise.tests.iter().enumerate() {
        let output = run(root, exercise, &binary, test);
        // The exit code is not enough: the reader's code may exit, or leave the tests out.
        if output.code() != Some(0) || !output.stdout.contains("test result: ok. 1 passed;") {
            return Ok(Verdict::Failed { passed, report: report(exercise, test, &output) });
        }
    }
    Ok(Verdict::Solved)
}

fn run(root: &Path, exercise: &Exercise, binary: &Path, test: &str) -> Output {
    let mut command = Command::new(binary);
    command.current_dir(root.join("exercises").join(&exercise.chapter)).env("RUST_BACKTRACE", "0");
    command.args([&format!("tests::{test}"), "--exact", "--nocapture", "--format=terse"]);
    let timeout = exercise.notes.timeout;
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                show::note(&format!("{test} is still running. It has {timeout:?} in all."));
            }
        });
        run_within(&mut command, timeout)
    })
}
