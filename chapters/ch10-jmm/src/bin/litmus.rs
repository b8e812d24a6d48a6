//! The `litmus` command: lists what a test may do, or counts what it does.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{env, fs};

use ch10_jmm::litmus::{CLASSICS, Model, Test};
use lexopt::prelude::*;

const USAGE: &str = "\
usage: litmus explore TEST [--volatile X,Y]    list each outcome, and a way to reach it
       litmus run TEST [--volatile X,Y] [--trials N] [--on JAVA]    count them, on real threads
       litmus java TEST [--volatile X,Y]       print the program that `run` runs

TEST is a file, or one of:";

/// Under this name the program is the VM so far, which is how `run` starts one.
const AS_VM: &str = "litmus-vm";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    if env::args_os().next().is_some_and(|name| name == AS_VM) {
        return ch04_interpreter::launcher::main(ch10_jmm::vm());
    }
    command().unwrap_or_else(|problem| {
        eprintln!("{problem}");
        ExitCode::FAILURE
    })
}

fn command() -> Result<ExitCode> {
    let (mut words, mut volatile, mut trials, mut vm) = (vec![], String::new(), 1_000_000, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("volatile") => volatile = parser.value()?.string()?,
            Long("trials") => trials = parser.value()?.parse()?,
            Long("on") => vm = Some(parser.value()?.into()),
            Value(word) => words.push(word.string()?),
            _ => return Err(usage()),
        }
    }
    let [verb, name] = &words[..] else { return Err(usage()) };
    let test = || -> Result<Test> {
        let test = Test::classic(name).map_or_else(|| read(name), Ok)?;
        Ok(test.with_volatile(volatile.split_terminator(','))?)
    };
    let text = match verb.as_str() {
        "explore" => explore(&test()?)?,
        "java" => test()?.to_java(),
        "run" => return run(&test()?, trials, vm),
        _ => return Err(usage()),
    };
    _ = io::stdout().write_all(text.as_bytes()); // the reader may have closed the pipe
    Ok(ExitCode::SUCCESS)
}

fn usage() -> Box<dyn std::error::Error> {
    format!("{USAGE}\n  {}", CLASSICS.map(|(name, _)| name).join("\n  ")).into()
}

fn read(file: &str) -> Result<Test> {
    let text = fs::read_to_string(file).map_err(|error| format!("{file}: {error}\n{}", usage()))?;
    Ok(Test::parse(&text).map_err(|problem| format!("{file}: {problem}"))?)
}

/// Each model allows all that the one before it does, so we show only what it adds.
fn explore(test: &Test) -> Result<String> {
    let (sequential, buffered) =
        (test.explore(Model::Sequential)?, test.explore(Model::StoreBuffers)?);
    let reordered = test.explore(Model::Reordered)?.beyond(&buffered).to_string();
    let buffered = buffered.beyond(&sequential).to_string();
    let [buffered, reordered] =
        [buffered, reordered].map(|it| if it.is_empty() { "nothing\n".into() } else { it });
    Ok(format!(
        "== sequential consistency\n{sequential}\n\
         == store buffers add\n{buffered}\n\
         == reordered stores add\n{reordered}"
    ))
}

fn run(test: &Test, trials: i32, vm: Option<PathBuf>) -> Result<ExitCode> {
    if !(1..=100_000_000).contains(&trials) {
        return Err("--trials must be from 1 to 100000000".into());
    }
    let folder = tempfile::tempdir()?;
    let source = folder.path().join("Runner.java");
    fs::write(&source, test.to_java())?;
    let program = vm.clone().map_or_else(env::current_exe, Ok)?;
    let mut command = Command::new(&program);
    if vm.is_none() {
        command.arg0(AS_VM);
    }
    let status = command.arg(source).arg(trials.to_string()).status();
    let status = status.map_err(|error| format!("{}: {error}", program.display()))?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
