//! Writing starters into `exercises/`. This is the only code that changes a reader's file, and it
//! always saves what was there first.

use std::fs;
use std::path::Path;

use anstream::println;
use anyhow::{Context, Error, Result};
use exercise_catalog::{Exercise, list, read};

use crate::course::is_pristine;

const MARKER: &str = "# `cargo learn sync` writes the rest of this file.\n";

/// Puts an exercise's starters in place. Returns whether any had to be written.
pub fn restore(root: &Path, exercise: &Exercise) -> Result<bool> {
    let mut written = false;
    for file in exercise.files.iter().filter(|file| !is_pristine(root, exercise, file)) {
        let path = exercise.reader_path(file);
        if root.join(&path).exists() {
            // Not under `target`, which `cargo clean` deletes.
            let folder = format!("exercises/saved/{}", exercise.chapter);
            let copy = (1..)
                .map(|number| {
                    format!("{folder}/{}", file.name.replace('.', &format!(".{number}.")))
                })
                .find(|copy| !root.join(copy).exists())
                .expect("some number is free");
            fs::create_dir_all(root.join(folder))
                .and_then(|()| fs::copy(root.join(&path), root.join(&copy)))
                .with_context(|| {
                    format!("{path} is unchanged, as it cannot be copied to {copy}")
                })?;
            println!("Kept your work in {copy}");
        }
        fs::write(root.join(&path), &file.starter)
            .with_context(|| format!("cannot write {path}"))?;
        println!("Wrote the starter {path}");
        written = true;
    }
    Ok(written)
}

/// Derives the starters and test targets of one chapter, or of all.
pub fn write(root: &Path, only: Option<&str>) -> Result<()> {
    let chapters = match only {
        Some(chapter) => vec![chapter.to_owned()],
        None => exercise_catalog::chapters(root).map_err(Error::msg)?,
    };
    for chapter in chapters {
        let mut exercises = exercise_catalog::chapter(root, &chapter).map_err(Error::msg)?;
        exercises.retain(Exercise::is_first);
        for exercise in &exercises {
            restore(root, exercise)?;
        }
        if let Some(manifest) = new_manifest(root, &chapter, &exercises)? {
            fs::write(root.join(format!("exercises/{chapter}/Cargo.toml")), manifest)?;
        }
        strays(root, &chapter, &exercises)?.iter().for_each(|stray| println!("{stray}"));
    }
    Ok(())
}

/// Whether `exercises/` is exactly what the solutions give. Prints each difference.
pub fn compare(root: &Path) -> Result<bool> {
    let mut all = exercise_catalog::all(root).map_err(Error::msg)?;
    all.retain(Exercise::is_first);
    let workspace = read(&root.join("Cargo.toml")).map_err(Error::msg)?;
    let mut problems = Vec::new();
    for exercises in all.chunk_by(|a, b| a.chapter == b.chapter) {
        let chapter = &exercises[0].chapter;
        let stale = |path| format!("{path} is out of date: run `cargo learn sync {chapter}`");
        for exercise in exercises {
            let changed = exercise.files.iter().filter(|file| !is_pristine(root, exercise, file));
            problems.extend(changed.map(|file| stale(exercise.reader_path(file))));
        }
        if new_manifest(root, chapter, exercises)?.is_some() {
            problems.push(stale(format!("exercises/{chapter}/Cargo.toml")));
        }
        if !workspace.contains(&format!("\"exercises/{chapter}\"")) {
            problems.push(format!("exercises/{chapter} is not a member of the workspace"));
        }
        problems.extend(strays(root, chapter, exercises)?);
    }
    problems.iter().for_each(|problem| println!("{problem}"));
    Ok(problems.is_empty())
}

/// The chapter's manifest with a target for each exercise, unless it already is that.
fn new_manifest(root: &Path, chapter: &str, exercises: &[Exercise]) -> Result<Option<String>> {
    let path = format!("exercises/{chapter}/Cargo.toml");
    let old = read(&root.join(&path)).map_err(Error::msg)?;
    let (head, _) = old.split_once(MARKER).with_context(|| format!("{path} lacks {MARKER}"))?;
    let mut new = format!("{head}{MARKER}");
    for Exercise { target: name, files, .. } in exercises {
        // `test = false` keeps `cargo test --workspace` away from the reader's file.
        new += &format!("\n[[test]]\nname = {name:?}\npath = {:?}\ntest = false\n", files[0].name);
    }
    Ok((new != old).then_some(new))
}

/// A complaint about each numbered file that belongs to no exercise, as after a renaming.
fn strays(root: &Path, chapter: &str, exercises: &[Exercise]) -> Result<Vec<String>> {
    let known = |name: &str| exercises.iter().flat_map(|e| &e.files).any(|file| file.name == name);
    let mut strays = Vec::new();
    for folder in [format!("exercises/{chapter}"), format!("exercises/{chapter}/tests")] {
        for name in list(&root.join(&folder)).map_err(Error::msg)? {
            if name.starts_with(|c: char| c.is_ascii_digit()) && !known(&name) {
                strays.push(format!("{folder}/{name} has no solution"));
            }
        }
    }
    Ok(strays)
}
