//! The build script of every chapter's exercises, which writes the body of `proof.rs`.
//!
//! Each exercise becomes two modules. One is its solution, with its tests. The other is its
//! starter, derived afresh so that the reader's file is never read, with the one test that must fail
//! marked `#[should_panic]`. In a project, one stage's solution is the next one's starter, so each
//! text is compiled once and plays both parts.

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

    let mut proof = String::new();
    for exercise in exercise_catalog::chapter(root, &chapter)? {
        proof += &modules(&exercise, root, &out)?;
    }
    Ok(fs::write(out.join("proof.rs"), proof)?)
}

fn modules(exercise: &Exercise, root: &Path, out: &Path) -> Result<String, Box<dyn Error>> {
    let out = out.join(&exercise.name);
    fs::create_dir_all(out.join("tests"))?;
    for file in &exercise.files {
        fs::write(out.join(&file.name), &file.starter)?;
    }
    let main = &exercise.files[0];
    let tests = expect_failure(exercise, &read(&root.join(exercise.tests_path()))?);
    fs::write(out.join("tests").join(&main.name), tests)?;

    let (solution, starter) = (root.join(exercise.solution_path(main)), out.join(&main.name));
    let mut modules = format!("#[path = {starter:?}] #[allow(warnings, clippy::all)] mod starter;");
    if exercise.stage.is_none_or(|stage| stage.number == stage.of) {
        modules += &format!("#[path = {solution:?}] #[allow(dead_code)] mod solution;");
    }
    Ok(format!("mod {} {{ {modules} }}\n", exercise.name))
}

/// The tests that a starter runs: the one that must fail, and those of earlier stages, which must
/// pass. The rest become plain functions.
fn expect_failure(exercise: &Exercise, tests: &str) -> String {
    let (failing, message) = &exercise.notes.fails;
    let (mut text, mut attributes) = (String::new(), String::new());
    for line in tests.split_inclusive('\n') {
        if line == "#[test]\n" || line.starts_with("#[should_panic") {
            attributes += line;
            continue;
        }
        if let Some((name, _)) = line.strip_prefix("fn ").and_then(|rest| rest.split_once('(')) {
            if name == failing {
                text += &format!("#[test] #[should_panic(expected = {message:?})]\n");
            } else if exercise.tests[..exercise.inherited].iter().any(|test| test == name) {
                text += &attributes;
            }
            attributes.clear();
        }
        text += line;
    }
    text
}
