//! The build script of every chapter's exercises, which writes the body of `proof.rs`.
//!
//! Each exercise becomes two modules. One is its solution, with its tests. The other is its
//! starter, derived afresh so that the reader's file is never read, with the one test that must fail
//! marked `#[should_panic]`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use exercise_catalog::{Exercise, read};

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = package.ancestors().nth(2).ok_or("the package is not in exercises/")?;
    let chapter = package.file_name().ok_or("the package has no folder")?.to_string_lossy();
    println!("cargo::rerun-if-changed=../../solutions/{chapter}");
    println!("cargo::rerun-if-changed=tests");

    fs::create_dir_all(out.join("tests"))?;
    let mut proof = String::new();
    for exercise in exercise_catalog::chapter(root, &chapter)? {
        proof += &modules(&exercise, root, &out)?;
    }
    Ok(fs::write(out.join("proof.rs"), proof)?)
}

fn modules(exercise: &Exercise, root: &Path, out: &Path) -> Result<String, Box<dyn Error>> {
    for file in &exercise.files {
        fs::write(out.join(&file.name), &file.starter)?;
    }
    let main = &exercise.files[0];
    let tests = expect_failure(exercise, &read(&root.join(exercise.tests_path()))?);
    fs::write(out.join("tests").join(&main.name), tests)?;

    let (solution, starter) = (root.join(exercise.solution_path(main)), out.join(&main.name));
    Ok(format!(
        "mod {} {{
            #[path = {solution:?}] #[allow(dead_code)] mod solution;
            #[path = {starter:?}] #[allow(warnings, clippy::all)] mod starter;
        }}\n",
        exercise.name
    ))
}

/// The tests, with all but the one that must fail turned into plain functions.
fn expect_failure(exercise: &Exercise, tests: &str) -> String {
    let plain = |line: &&str| *line != "#[test]" && !line.starts_with("#[should_panic");
    let (test, message) = &exercise.notes.fails;
    let start = format!("fn {test}(");
    let mut text = String::new();
    for line in tests.lines().filter(plain) {
        if line.starts_with(&start) {
            text += &format!("#[test] #[should_panic(expected = {message:?})]\n");
        }
        text += line;
        text += "\n";
    }
    text
}
