//! The loop: show an exercise, test it on every save, and move on when it passes.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anstream::println;
use anyhow::Result;
use exercise_catalog::Exercise;

use crate::course::{Course, Progress};
use crate::show;

/// How often to look at the reader's files. Unlike change events, looking works with every editor,
/// and on folders that are mounted into a container.
const GLANCE: Duration = Duration::from_millis(150);

pub fn watch(course: &Course, name: Option<&str>) -> Result<()> {
    let keys = listen();
    let mut exercise = course.find(name)?;
    while work_on(course, exercise, &keys)? {
        match course.after(exercise)? {
            Some(next) => exercise = next,
            None if course.progress(exercise)? == Progress::Solved => {
                println!("\nThat is all {} exercises solved.", course.exercises.len());
                break;
            }
            None => println!("\nThis is the only one left."),
        }
    }
    Ok(())
}

/// Returns `true` when it is time for the next exercise, and `false` when the reader quits.
fn work_on(course: &Course, exercise: &Exercise, keys: &Receiver<String>) -> Result<bool> {
    show::introduction(course, exercise)?;
    let mut tested = String::new();
    loop {
        let saved = course.fingerprint(exercise);
        if saved != tested {
            tested = saved;
            show::compiling(exercise);
            let verdict = course.check(exercise)?;
            show::verdict(exercise, &verdict);
            if verdict.is_solved() {
                return Ok(true);
            }
            show::keys();
        }
        let Ok(key) = keys.try_recv() else {
            thread::sleep(GLANCE);
            continue;
        };
        match key.trim().to_lowercase().as_str() {
            "h" | "hint" => show::hints(exercise, course.take_hint(exercise)?),
            "l" | "list" => show::list(course)?,
            "n" | "next" => return Ok(true),
            "q" | "quit" => return Ok(false),
            "" => tested.clear(),
            _ => show::keys(),
        }
    }
}

/// The lines that the reader types. Ctrl-D at a terminal counts as `q`.
fn listen() -> Receiver<String> {
    let (sender, keys) = mpsc::channel();
    thread::spawn(move || {
        let end = io::stdin().is_terminal().then(|| "q".to_owned());
        io::stdin().lines().map_while(Result::ok).chain(end).try_for_each(|key| sender.send(key))
    });
    keys
}
