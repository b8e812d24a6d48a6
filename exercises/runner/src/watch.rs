//! The loop: show an exercise, and test it on every save until the reader moves on.

use std::time::Duration;

use anstream::println;
use anyhow::Result;
use exercise_catalog::Exercise;

use crate::course::{Course, Progress};
use crate::keys::Keys;
use crate::show;

/// How often to look at the reader's files. Unlike change events, looking works with every editor,
/// and on folders that are mounted into a container.
const GLANCE: Duration = Duration::from_millis(100);

pub fn watch(course: &Course, name: Option<&str>) -> Result<()> {
    let keys = Keys::new();
    let mut exercise = course.find(name)?;
    while work_on(course, exercise, &keys)? {
        match course.after(exercise)? {
            Some(next) => exercise = next,
            None if course.progress(exercise)? == Progress::Solved => {
                println!("\nThat is all {} exercises solved.", course.exercises.len());
                break;
            }
            None => {}
        }
    }
    Ok(())
}

/// Returns `true` when it is time for the next exercise, and `false` when the reader quits.
fn work_on(course: &Course, exercise: &Exercise, keys: &Keys) -> Result<bool> {
    // The task comes first, so that there is something to read during a long build.
    show::heading(course, exercise)?;
    show::task(exercise);
    let (mut tested, mut is_first) = (String::new(), true);
    loop {
        let saved = course.fingerprint(exercise);
        if saved != tested {
            tested = saved;
            show::note(&format!("Testing {}...", exercise.name));
            let verdict = course.check(exercise)?;
            if !std::mem::take(&mut is_first) {
                show::heading(course, exercise)?;
            }
            show::verdict(exercise, &verdict);
            show::keys();
        }
        match keys.next(GLANCE)? {
            Some('h') => show::hints(exercise, course.take_hint(exercise)?),
            Some('t') => show::task(exercise),
            Some('l') => show::list(course, Some(&exercise.chapter))?,
            Some('n') => return Ok(true),
            Some('q') => return Ok(false),
            Some('r' | '\n') => tested.clear(),
            Some(_) => show::keys(),
            None => {}
        }
    }
}
