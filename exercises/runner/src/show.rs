//! What the reader sees. `anstream` drops the colours when the output is not a terminal.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use exercise_catalog::Exercise;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::check::Verdict;
use crate::course::{Course, Progress};

const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[32m";
const YELLOW: &str = "\x1b[33m";
const PLAIN: &str = "\x1b[0m";
const CLEAR: &str = "\x1b[H\x1b[2J";

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-');

/// Like `println!`, but content if nobody is listening, as in `cargo learn list | head`.
macro_rules! say {
    ($($text:tt)*) => {{
        let _ = writeln!(anstream::stdout(), $($text)*);
    }};
}

/// A line for each chapter, and under it a line for each exercise: of one chapter, or of all.
pub fn list(course: &Course, only: Option<&str>) -> Result<()> {
    let is_open = |exercise: &Exercise| only.is_none_or(|chapter| chapter == exercise.chapter);
    ensure!(course.exercises.iter().any(is_open), "name a chapter that has exercises, as in ch04");
    let width = course.exercises.iter().map(|exercise| exercise.name.len()).max().unwrap_or(0);
    for exercises in course.exercises.chunk_by(|a, b| a.chapter == b.chapter) {
        say!("{}", chapter(course, &exercises[0].chapter)?);
        for exercise @ Exercise { name, notes, .. } in exercises.iter().filter(|it| is_open(it)) {
            let (colour, state) = match course.progress(exercise)? {
                Progress::Untouched => (DIM, "todo"),
                Progress::Started => (YELLOW, "started"),
                Progress::Solved => (GREEN, "solved"),
            };
            let about =
                format!("{:<12} {:>3} min  {}", exercise.label(), notes.minutes, notes.title);
            say!("  {colour}{state:<7}{PLAIN}  {name:<width$}  {about}");
        }
    }
    Ok(())
}

/// The progress through one chapter.
fn chapter(course: &Course, chapter: &str) -> Result<String> {
    let exercises = course.exercises.iter().filter(|exercise| exercise.chapter == chapter);
    let states = exercises.map(|it| course.progress(it)).collect::<Result<Vec<_>>>()?;
    let mark = |state: &Progress| if *state == Progress::Solved { '●' } else { '○' };
    let marks: String = states.iter().map(mark).collect();
    let (solved, all) = (marks.matches('●').count(), states.len());
    Ok(format!("{BOLD}{chapter}{PLAIN} {GREEN}{marks}{PLAIN} {solved} of {all}"))
}

/// Starts a new screen, with the exercise's title and its files.
pub fn heading(course: &Course, exercise: &Exercise) -> Result<()> {
    let Exercise { name, notes, .. } = exercise;
    let progress = chapter(course, &exercise.chapter)?;
    let top = if io::stdout().is_terminal() { CLEAR } else { "\n" };
    say!("{top}{BOLD}{name}: {}{PLAIN}", notes.title);
    say!("{progress}  {DIM}{}, about {} minutes{PLAIN}\n", exercise.label(), notes.minutes);
    for page in exercise.project_page().iter().chain([&notes.page]) {
        say!("  Read   {}", link(page));
    }
    for file in exercise.files_to_edit() {
        say!("  Edit   {BOLD}{}{PLAIN}", exercise.reader_path(file));
    }
    say!("  Tests  {}\n", exercise.tests_path());
    Ok(())
}

/// The address of a page, if `cargo book` has built it, and otherwise the path of its source.
fn link(page: &str) -> String {
    let (source, fragment) = page.split_at(page.find('#').unwrap_or(page.len()));
    let html = jdk_samples::target_dir().join("book").join(source).with_extension("html");
    if !html.exists() {
        return format!("book/src/{source}");
    }
    let path = percent_encode(html.as_os_str().as_encoded_bytes(), NOT_IN_A_PATH);
    format!("file://{path}{fragment}")
}

pub fn task(exercise: &Exercise) {
    say!("{}\n", exercise.notes.task);
}

/// Says what the reader is waiting for. It is no part of a command's output.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{DIM}{text}{PLAIN}");
}

pub fn verdict(Exercise { name, tests, inherited, .. }: &Exercise, verdict: &Verdict) {
    let tick = |passed: usize| {
        let earlier = passed.min(*inherited);
        if earlier > 0 {
            say!("  {GREEN}✓{PLAIN} {earlier} from earlier stages");
        }
        tests[earlier..passed].iter().for_each(|test| say!("  {GREEN}✓{PLAIN} {test}"));
    };
    match verdict {
        Verdict::Broken(errors) => {
            say!("{}\n\n{RED}{name} does not compile yet.{PLAIN}", errors.trim_end());
        }
        Verdict::Failed { passed, report } => {
            tick(*passed);
            say!("  {RED}✗ {}{PLAIN}\n\n{report}\n", tests[*passed]);
            say!(
                "{RED}{name} is not solved yet:{PLAIN} test {} of {} fails.",
                passed + 1,
                tests.len()
            );
        }
        Verdict::Solved => {
            tick(tests.len());
            say!("\n{GREEN}{name} is solved.{PLAIN} Compare with `cargo learn solution {name}`.");
        }
    }
}

pub fn keys() {
    say!(
        "{DIM}Save to test again, or press h (hint), t (task), n (next), l (list) or q (quit).{PLAIN}"
    );
}

pub fn hints(Exercise { name, notes, .. }: &Exercise, count: usize) {
    for (number, hint) in (1..=count).zip(&notes.hints) {
        say!("{BOLD}Hint {number} of {}{PLAIN}\n{hint}\n", notes.hints.len());
    }
    if count < notes.hints.len() {
        say!("{DIM}Ask again for the next.{PLAIN}");
    } else {
        say!("{DIM}After this there is only `cargo learn solution {name}`.{PLAIN}");
    }
}

/// The solved files, with the explanation as a comment, so that the output can be saved and run.
pub fn solution(exercise: &Exercise) {
    for file in exercise.files_to_edit() {
        say!("{DIM}// {}{PLAIN}", exercise.solution_path(file));
        let code = file.solution.lines().skip_while(|line| line.starts_with("//!"));
        say!("{}\n", code.collect::<Vec<_>>().join("\n"));
    }
    for line in exercise.notes.explanation.lines() {
        say!("{}", format!("// {line}").trim_end());
    }
}
