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

/// One exercise, or one stage of a project. Its paths are relative to the top of the repository.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// Its chapter's folder, such as `ch01`.
    pub chapter: String,
    /// The name that commands take, such as `count_slots` or `class_reader_2`.
    pub name: String,
    /// The name of its files and of their test target, which a project's stages share.
    pub target: String,
    /// Its place in a project, if it is part of one.
    pub stage: Option<Stage>,
    /// What its Markdown file says.
    pub notes: Notes,
    /// What the reader edits: the Rust file first, then any Java or flags of a lab.
    pub files: Vec<File>,
    /// The names of the tests that it must pass, in the order in which they are written.
    pub tests: Vec<String>,
    /// How many of those tests belong to earlier stages.
    pub inherited: usize,
}

/// Which stage of a project an exercise is.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// Its number, from 1.
    pub number: usize,
    /// How many stages the project has.
    pub of: usize,
}

/// A file of an exercise, in each of its states.
#[derive(Clone, Debug)]
pub struct File {
    /// Its name, such as `02_count_slots.rs`.
    pub name: String,
    /// Its text as the reader first finds it.
    pub shipped: String,
    /// Its text when this exercise begins: as shipped, but with any earlier stages solved.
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
    let mut exercises = Vec::new();
    for stem in names.iter().filter_map(|name| name.strip_suffix(".rs")) {
        let of = (1..).take_while(|number| names.contains(&format!("{stem}.{number}.md"))).count();
        for number in 1..=of.max(1) {
            let stage = (of > 0).then_some(Stage { number, of });
            let exercise = Exercise::load(root, chapter, stem, stage, &names);
            exercises.push(exercise.map_err(|why| format!("solutions/{chapter}/{stem}: {why}"))?);
        }
    }
    Ok(exercises)
}

/// All the exercises, in the book's order.
pub fn all(root: &Path) -> Result<Vec<Exercise>, String> {
    let mut all: Vec<Exercise> = Vec::new();
    for folder in chapters(root)? {
        for exercise in chapter(root, &folder)? {
            if all.iter().any(|other| other.name == exercise.name || other.name == exercise.target)
            {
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
    fn load(
        root: &Path,
        chapter: &str,
        stem: &str,
        stage: Option<Stage>,
        names: &[String],
    ) -> Result<Exercise, String> {
        let folder = root.join("solutions").join(chapter);
        let in_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        let (_, target) = (stem.split_once('_'))
            .filter(|(number, name)| number.parse::<u8>().is_ok() && name.chars().all(in_name))
            .ok_or("its name should look like 02_count_slots")?;
        let (name, notes) = match stage {
            Some(Stage { number: n, .. }) => (format!("{target}_{n}"), format!("{stem}.{n}.md")),
            None => (target.to_owned(), format!("{stem}.md")),
        };
        let mut exercise = Exercise {
            chapter: chapter.to_owned(),
            name,
            target: target.to_owned(),
            stage,
            notes: Notes::parse(&read(&folder.join(notes))?)?,
            files: Vec::new(),
            tests: Vec::new(),
            inherited: 0,
        };

        let (main, number) = (format!("{stem}.rs"), stage.map_or(1, |stage| stage.number));
        let source = starter::for_reader(&exercise, &main, &read(&folder.join(&main))?)?;
        exercise.files.push(starter::split(&main, &source, number)?);
        for name in names {
            if name.strip_prefix(stem).is_some_and(|end| [".java", ".flags"].contains(&end)) {
                exercise.files.push(starter::split(name, &read(&folder.join(name))?, number)?);
            }
        }

        let tests = read(&root.join(exercise.tests_path()))?;
        exercise.tests = test_names(&tests, number);
        exercise.inherited = test_names(&tests, number - 1).len();
        let ((failing, _), own) = (&exercise.notes.fails, &exercise.tests[exercise.inherited..]);
        if !own.contains(failing) {
            return Err(format!("`fails` names {failing}, but its tests are {own:?}"));
        }
        Ok(exercise)
    }

    /// Whether it starts from its files as they are shipped. A project's later stages do not.
    pub fn is_first(&self) -> bool {
        self.stage.is_none_or(|stage| stage.number == 1)
    }

    /// The page of its project, relative to `book/src`, if it is a stage of one.
    pub fn project_page(&self) -> Option<String> {
        self.stage.map(|_| format!("projects/{}.md", self.target.replace('_', "-")))
    }

    /// What sort of exercise it is: its kind, or else which stage.
    pub fn label(&self) -> String {
        match self.stage {
            Some(Stage { number, of }) => format!("stage {number} of {of}"),
            None => self.notes.kind.clone(),
        }
    }

    /// The files that have a gap to fill. In a lab, the Rust file has none.
    pub fn files_to_edit(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.starter != file.solution)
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

/// The tests of the first `stages` stages. A `// STAGE` line starts each stage after the first.
fn test_names(tests: &str, stages: usize) -> Vec<String> {
    let name = |after: &str| {
        let signature = after.lines().find_map(|line| line.strip_prefix("fn "))?;
        Some(signature.split_once('(')?.0.to_owned())
    };
    let stages = tests.split("\n// STAGE ").take(stages);
    stages.flat_map(|stage| stage.split("\n#[test]\n").skip(1)).filter_map(name).collect()
}
