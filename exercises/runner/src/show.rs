//! What the reader sees. `anstream` drops the colours when the output is not a terminal.

use std::io::Write;

use anyhow::Result;
use exercise_catalog::Exercise;

use crate::check::Verdict;
use crate::course::{Course, Progress};

const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[32m";
const YELLOW: &str = "\x1b[33m";
const PLAIN: &str = "\x1b[0m";

/// Like `println!`, but content if nobody is listening, as in `cargo learn list | head`.
macro_rules! say {
    ($($text:tt)*) => {{
        let _ = writeln!(anstream::stdout(), $($text)*);
    }};
}

pub fn list(course: &Course) -> Result<()> {
    let width = course.exercises.iter().map(|exercise| exercise.name.len()).max().unwrap_or(0);
    for exercise @ Exercise { chapter, name, notes, .. } in &course.exercises {
        let (colour, state) = match course.progress(exercise)? {
            Progress::Untouched => (DIM, "todo"),
            Progress::Started => (YELLOW, "started"),
            Progress::Solved => (GREEN, "solved"),
        };
        let about = format!("{:<7} {:>3} min  {}", notes.kind, notes.minutes, notes.title);
        say!("{colour}{state:<7}{PLAIN}  {chapter}  {name:<width$}  {about}");
    }
    Ok(())
}

/// The task, where to find it, and the progress through its chapter.
pub fn introduction(course: &Course, exercise: &Exercise) -> Result<()> {
    let Exercise { chapter, name, notes, .. } = exercise;
    let mut marks = String::new();
    for other in course.exercises.iter().filter(|other| other.chapter == *chapter) {
        marks.push(if course.progress(other)? == Progress::Solved { '●' } else { '○' });
    }
    say!("\n{BOLD}{name}: {}{PLAIN}", notes.title);
    say!("{DIM}{chapter} {marks}  {}, about {} minutes{PLAIN}\n", notes.kind, notes.minutes);
    say!("{}\n\n  Read   book/src/{}", notes.task, notes.page);
    for file in &exercise.files {
        say!("  Edit   {BOLD}{}{PLAIN}", exercise.reader_path(file));
    }
    say!("  Tests  {}\n", exercise.tests_path());
    Ok(())
}

pub fn compiling(exercise: &Exercise) {
    say!("{DIM}── Compiling and testing {} ──{PLAIN}", exercise.name);
}

pub fn verdict(Exercise { name, tests, .. }: &Exercise, verdict: &Verdict) {
    let tick = |passed: &[String]| passed.iter().for_each(|test| say!("  {GREEN}✓{PLAIN} {test}"));
    match verdict {
        Verdict::Broken(errors) => {
            say!("{}\n\n{RED}{name} does not compile yet.{PLAIN}", errors.trim_end());
        }
        Verdict::Failed { passed, report } => {
            tick(&tests[..*passed]);
            say!("  {RED}✗ {}{PLAIN}\n\n{report}\n", tests[*passed]);
            say!(
                "{RED}{name} is not solved yet:{PLAIN} test {} of {} fails.",
                passed + 1,
                tests.len()
            );
        }
        Verdict::Solved => {
            tick(tests);
            say!("\n{GREEN}{name} is solved.{PLAIN} Compare with `cargo learn solution {name}`.");
        }
    }
}

pub fn keys() {
    say!(
        "{DIM}Save to run again, or type h (hint), n (next), l (list) or q (quit), and Enter.{PLAIN}"
    );
}

pub fn hints(Exercise { name, notes, .. }: &Exercise, count: usize) {
    for (number, hint) in (1..=count).zip(&notes.hints) {
        say!("{BOLD}Hint {number} of {}{PLAIN}\n{hint}\n", notes.hints.len());
    }
    if count < notes.hints.len() {
        say!("{DIM}`cargo learn hint {name}` gives the next.{PLAIN}");
    } else {
        say!("{DIM}After this there is only `cargo learn solution {name}`.{PLAIN}");
    }
}

/// The solved files, with the explanation as a comment, so that the output can be saved and run.
pub fn solution(exercise: &Exercise) {
    for file in exercise.files.iter().filter(|file| file.solution != file.starter) {
        say!("{DIM}// {}{PLAIN}", exercise.solution_path(file));
        let code = file.solution.lines().skip_while(|line| line.starts_with("//!"));
        say!("{}\n", code.collect::<Vec<_>>().join("\n"));
    }
    for line in exercise.notes.explanation.lines() {
        say!("{}", format!("// {line}").trim_end());
    }
}
