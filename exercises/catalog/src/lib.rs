//! The exercises, as `solutions/` describes them.
//!
//! The runner, the book and each chapter's proof all get their exercises here. Nothing in this crate
//! reads a file that the reader edits, and it has no dependencies, because build scripts use it.

#![forbid(unsafe_code)]

mod notes;
mod starter;

use std::fs;
use std::path::Path;

pub use notes::Notes;

/// One exercise. Its paths are relative to the top of the repository.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// Its chapter's folder, such as `ch01`.
    pub chapter: String,
    /// The name that commands take, such as `count_slots`.
    pub name: String,
    /// What its Markdown file says.
    pub notes: Notes,
    /// What the reader edits: the Rust file first, then any Java or flags of a lab.
    pub files: Vec<File>,
    /// The names of its tests, in the order in which they are written.
    pub tests: Vec<String>,
}

/// A file of an exercise, in both its states.
#[derive(Clone, Debug)]
pub struct File {
    /// Its name, such as `02_count_slots.rs`.
    pub name: String,
    /// Its text as the reader first finds it.
    pub starter: String,
    /// Its text when solved, which could be saved in the starter's place.
    pub solution: String,
}

/// The folders of the chapters that have exercises, in order.
pub fn chapters(root: &Path) -> Result<Vec<String>, String> {
    let mut names = list(&root.join("solutions"))?;
    names.retain(|name| name.starts_with("ch"));
    Ok(names)
}

/// One chapter's exercises, in order.
pub fn chapter(root: &Path, chapter: &str) -> Result<Vec<Exercise>, String> {
    let names = list(&root.join("solutions").join(chapter))?;
    (names.iter().filter_map(|name| name.strip_suffix(".rs")))
        .map(|stem| {
            Exercise::load(root, chapter, stem, &names)
                .map_err(|problem| format!("solutions/{chapter}/{stem}: {problem}"))
        })
        .collect()
}

/// All the exercises, in the book's order.
pub fn all(root: &Path) -> Result<Vec<Exercise>, String> {
    let mut all: Vec<Exercise> = Vec::new();
    for folder in chapters(root)? {
        for exercise in chapter(root, &folder)? {
            if all.iter().any(|other| other.name == exercise.name) {
                return Err(format!("two exercises are named {}", exercise.name));
            }
            all.push(exercise);
        }
    }
    Ok(all)
}

/// Reads a text file, without the byte order mark and carriage returns that an editor may add.
pub fn read(file: &Path) -> Result<String, String> {
    let text = fs::read_to_string(file).map_err(|e| format!("{}: {e}", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// The sorted names in a folder.
pub fn list(folder: &Path) -> Result<Vec<String>, String> {
    let entries = fs::read_dir(folder).map_err(|e| format!("{}: {e}", folder.display()))?;
    let mut names: Vec<_> = entries.flatten().flat_map(|e| e.file_name().into_string()).collect();
    names.sort();
    Ok(names)
}

impl Exercise {
    fn load(root: &Path, chapter: &str, stem: &str, names: &[String]) -> Result<Exercise, String> {
        let folder = root.join("solutions").join(chapter);
        let in_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        let (_, name) = (stem.split_once('_'))
            .filter(|(number, name)| number.parse::<u8>().is_ok() && name.chars().all(in_name))
            .ok_or("its name should look like 02_count_slots")?;
        let mut exercise = Exercise {
            chapter: chapter.to_owned(),
            name: name.to_owned(),
            notes: Notes::parse(&read(&folder.join(format!("{stem}.md")))?)?,
            files: Vec::new(),
            tests: Vec::new(),
        };

        let main = format!("{stem}.rs");
        exercise.files.push(starter::rust(&exercise, &main, &read(&folder.join(&main))?)?);
        for name in names {
            if name.strip_prefix(stem).is_some_and(|end| [".java", ".flags"].contains(&end)) {
                exercise.files.push(starter::split(name, &read(&folder.join(name))?)?);
            }
        }

        exercise.tests = test_names(&read(&root.join(exercise.tests_path()))?);
        let (failing, _) = &exercise.notes.fails;
        if !exercise.tests.contains(failing) {
            return Err(format!("`fails` names {failing}, but its tests are {:?}", exercise.tests));
        }
        Ok(exercise)
    }

    /// Where the reader edits `file`.
    pub fn reader_path(&self, file: &File) -> String {
        format!("exercises/{}/{}", self.chapter, file.name)
    }

    /// Where the source of `file` is.
    pub fn solution_path(&self, file: &File) -> String {
        format!("solutions/{}/{}", self.chapter, file.name)
    }

    /// Where its tests are.
    pub fn tests_path(&self) -> String {
        format!("exercises/{}/tests/{}", self.chapter, self.files[0].name)
    }
}

fn test_names(tests: &str) -> Vec<String> {
    let name = |after: &str| {
        let signature = after.lines().find_map(|line| line.strip_prefix("fn "))?;
        Some(signature.split_once('(')?.0.to_owned())
    };
    tests.split("\n#[test]\n").skip(1).filter_map(name).collect()
}
