//! `cargo learn`: the loop that takes a reader through the exercises.

#![forbid(unsafe_code)]

mod check;
mod compile;
mod course;
mod keys;
mod report;
mod show;
mod sync;
mod watch;

use std::env;
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Context, Result, bail};

use course::Course;

const USAGE: &str = "\
cargo learn [NAME]           work on an exercise, rerunning its tests on each save
cargo learn list [CHAPTER]   your progress, by chapter and by exercise
cargo learn check [NAME]     run its tests once; exit with 0 only if it is solved
cargo learn hint [NAME [N]]  show the next of its three hints, or the first N
cargo learn solution NAME    show the solution, and why it works
cargo learn reset NAME       start again, keeping a copy of your work
cargo learn sync [CHAPTER]   for authors: derive exercises from solutions (--check only compares)

Without NAME, the first unsolved exercise is meant;
with a project, or a chapter such as ch04, its first.";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().map(|a| a.to_string_lossy().into_owned()).collect();
    match learn(&arguments.iter().skip(1).map(String::as_str).collect::<Vec<_>>()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(problem) => {
            eprintln!("error: {problem:#}");
            ExitCode::from(2)
        }
    }
}

/// Does what the arguments ask. `false` is a check that did not pass.
fn learn(arguments: &[&str]) -> Result<bool> {
    let course = Course::open;
    match *arguments {
        ["help", ..] | [.., "--help" | "-h"] => println!("{USAGE}"),
        ["sync", "--check"] => return sync::compare(&course::root()?),
        ["sync", ref chapter @ ..] if chapter.len() <= 1 => {
            sync::write(&course::root()?, chapter.first().copied())?;
        }
        ["list", ref chapter @ ..] if chapter.len() <= 1 => {
            show::list(&course()?, chapter.first().copied())?;
        }
        ["check", ref name @ ..] if name.len() <= 1 => {
            let course = course()?;
            let exercise = course.find(name.first().copied())?;
            let verdict = course.check(exercise)?;
            show::verdict(exercise, &verdict);
            return Ok(verdict.is_solved());
        }
        ["hint", ref rest @ ..] if rest.len() <= 2 => {
            let course = course()?;
            let exercise = course.find(rest.first().copied())?;
            let count = match rest.get(1) {
                Some(n) => n.parse().ok().filter(|n| (1..=3).contains(n)),
                None => Some(course.take_hint(exercise)?),
            };
            show::hints(exercise, count.context("the hints are numbered 1, 2 and 3")?);
        }
        ["solution", name] => show::solution(course()?.find(Some(name))?),
        ["reset", name] => {
            let course = course()?;
            if !sync::restore(&course.root, course.named(name)?)? {
                println!("{name} is already at its start.");
            }
        }
        [command @ ("solution" | "reset")] => bail!("say which: cargo learn {command} NAME"),
        [] | [_] => watch::watch(&course()?, arguments.first().copied())?,
        _ => bail!("cannot understand `cargo learn {}`\n\n{USAGE}", arguments.join(" ")),
    }
    Ok(true)
}
