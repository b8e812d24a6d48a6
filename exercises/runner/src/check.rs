//! Compiling one exercise and running its tests, each in a process of its own.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Error, Result, bail};
use exercise_catalog::Exercise;
use jdk_samples::{Jdk, Output, Status, run_within};
use serde_json::Value;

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

pub fn check(root: &Path, exercise: &Exercise) -> Result<Verdict> {
    Jdk::find().map_err(Error::msg)?;
    let mut paths = exercise.files.iter().map(|file| exercise.reader_path(file));
    if let Some(path) = paths.find(|path| !root.join(path).exists()) {
        let advice = format!("`cargo learn reset {}` brings it back", exercise.name);
        return Ok(Verdict::Broken(format!("{path} is missing; {advice}.")));
    }
    let binary = match compile(root, exercise)? {
        Ok(binary) => binary,
        Err(errors) => return Ok(Verdict::Broken(errors)),
    };
    for (passed, test) in exercise.tests.iter().enumerate() {
        let test = format!("tests::{test}");
        let mut command = Command::new(&binary);
        command.current_dir(root.join("exercises").join(&exercise.chapter));
        command
            .args([&test, "--exact", "--nocapture", "--format=terse"])
            .env("RUST_BACKTRACE", "0");
        let output = run_within(&mut command, exercise.notes.timeout);
        // The exit code is not enough: the reader's code may exit, or leave the tests out.
        if output.code() != Some(0) || !output.stdout.contains("test result: ok. 1 passed;") {
            return Ok(Verdict::Failed { passed, report: report(exercise, &test, &output) });
        }
    }
    Ok(Verdict::Solved)
}

/// The exercise's test binary, or the compiler's errors.
fn compile(root: &Path, exercise: &Exercise) -> Result<Result<PathBuf, String>> {
    let package = format!("exercises-{}", exercise.chapter);
    let cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(root)
        .args(["test", "--package", &package, "--test", &exercise.target, "--no-run"])
        .args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"])
        .stdin(Stdio::null())
        .output()
        .context("cannot run cargo")?;

    let (mut binary, mut errors) = (None, String::new());
    for line in cargo.stdout.split(|&byte| byte == b'\n') {
        let Ok(event) = serde_json::from_slice::<Value>(line) else { continue };
        if event["message"]["level"] == "error" {
            errors += event["message"]["rendered"].as_str().unwrap_or_default();
        } else if event["target"]["name"] == *exercise.target {
            binary = event["executable"].as_str().map(PathBuf::from).or(binary);
        }
    }
    match binary {
        Some(binary) if cargo.status.success() => Ok(Ok(binary)),
        _ if !errors.is_empty() => Ok(Err(errors)),
        _ => bail!("cargo failed:\n{}", String::from_utf8_lossy(&cargo.stderr)),
    }
}

/// What the test printed, without the harness's own lines, and then how it ended if that is news.
fn report(exercise: &Exercise, test: &str, output: &Output) -> String {
    let Some((_, printed)) = output.stdout.split_once("running 1 test\n") else {
        let tests = exercise.tests_path();
        return format!("It is not in the build. Keep the `mod tests;` that brings in {tests}.");
    };
    let printed = printed.split(&format!("{test} --- FAILED")).next().unwrap_or_default();
    let stderr = output.stderr.lines().filter(|line| !line.contains("RUST_BACKTRACE="));
    let mut lines: Vec<String> = printed
        .lines()
        .chain(stderr)
        .take(1 << 16)
        .map(|l| l.chars().take(2000).collect())
        .collect();
    if lines.len() > 100 {
        lines.splice(40..lines.len() - 60, ["[...]".to_owned()]);
    }
    lines.push(match output.status {
        Status::Exited(101) => String::new(),
        Status::TimedOut => {
            format!("Stopped after {:?}. Is there a loop that never ends?", exercise.notes.timeout)
        }
        status => format!("The test did not finish: it {status}."),
    });
    lines.join("\n").trim_matches('\n').to_owned()
}
