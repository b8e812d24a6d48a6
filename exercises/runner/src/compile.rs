//! Compiling one exercise into a test binary.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use exercise_catalog::Exercise;
use serde_json::Value;

use crate::show;

/// One mistake often causes many errors, and the first must not scroll away.
const MOST_ERRORS: usize = 3;

pub enum Build {
    /// Cargo has just made this binary.
    New(PathBuf),
    /// Cargo believes that this one is up to date.
    Old(PathBuf),
    /// There is none, for these reasons.
    Failed(String),
}

pub fn build(root: &Path, exercise: &Exercise) -> Result<Build> {
    let package = format!("exercises-{}", exercise.chapter);
    let complaints = tempfile::NamedTempFile::new()?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(root)
        .args(["test", "--package", &package, "--test", &exercise.target, "--no-run"])
        .args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(complaints.reopen()?)
        .spawn()
        .context("cannot run cargo")?;

    let (mut built, mut errors, mut has_warned) = (None, Vec::new(), false);
    for line in BufReader::new(cargo.stdout.take().expect("it is piped")).split(b'\n') {
        let Ok(event) = serde_json::from_slice::<Value>(&line?) else { continue };
        let (is_new, is_test) = (event["fresh"] == false, event["target"]["kind"][0] == "test");
        if event["message"]["level"] == "error" {
            errors.extend(event["message"]["rendered"].as_str().map(String::from));
        } else if is_test && let Some(binary) = event["executable"].as_str().map(PathBuf::from) {
            built = Some(if is_new { Build::New(binary) } else { Build::Old(binary) });
        } else if is_new && !has_warned {
            has_warned = true;
            show::note("First building what it runs on, which can take a few minutes, once.");
        }
    }
    let has_succeeded = cargo.wait()?.success();
    Ok(match built {
        Some(built) if has_succeeded => built,
        _ if errors.is_empty() => Build::Failed(fs::read_to_string(complaints)?),
        _ if errors.len() <= MOST_ERRORS => Build::Failed(errors.concat()),
        _ => {
            let (first, rest) = errors.split_at(MOST_ERRORS);
            Build::Failed(format!("{}And {} more.", first.concat(), rest.len()))
        }
    })
}
