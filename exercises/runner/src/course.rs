//! The exercises, and how far the reader has got with them.
//!
//! Progress comes from running the tests. What is remembered under `target/learn` only saves running
//! them again on the same text, so deleting it loses nothing.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Error, Result, bail};
use exercise_catalog::{Exercise, File, read};

use crate::check::{self, Verdict};

pub struct Course {
    pub root: PathBuf,
    pub exercises: Vec<Exercise>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Untouched,
    Started,
    Solved,
}

/// The top of the repository that we were started in.
pub fn root() -> Result<PathBuf> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("solutions").is_dir());
    Ok(root.context("run `cargo learn` inside Siphon's repository")?.to_owned())
}

/// Whether the reader's copy of `file` is the starter, however their editor ends lines.
pub fn is_pristine(root: &Path, exercise: &Exercise, file: &File) -> bool {
    read(&root.join(exercise.reader_path(file))).is_ok_and(|text| text == file.starter)
}

impl Course {
    pub fn open() -> Result<Course> {
        let root = root()?;
        Ok(Course { exercises: exercise_catalog::all(&root).map_err(Error::msg)?, root })
    }

    /// The exercise with this name, file name or path.
    pub fn named(&self, name: &str) -> Result<&Exercise> {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let bare = stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
        let bare = bare.replace('-', "_").to_lowercase();
        let distance = |exercise: &&Exercise| strsim::damerau_levenshtein(&exercise.name, &bare);
        match self.exercises.iter().min_by_key(distance) {
            Some(exercise) if exercise.name == bare => Ok(exercise),
            Some(near) if distance(&near) <= 3 => {
                bail!("no exercise is named {name:?}. Did you mean {}?", near.name)
            }
            _ => bail!(
                "no exercise is named {name:?}. Try `cargo learn list` or `cargo learn help`."
            ),
        }
    }

    /// The named exercise, or the first unsolved one of a chapter or of the book. If all of those
    /// are solved, the last.
    pub fn find(&self, name: Option<&str>) -> Result<&Exercise> {
        let is_meant = |e: &&Exercise| {
            name.is_none_or(|n| e.chapter == n || e.stage.is_some() && e.target == n)
        };
        let among: Vec<_> = self.exercises.iter().filter(is_meant).collect();
        match among.last() {
            Some(last) => Ok(self.first_unsolved(among.iter().copied())?.unwrap_or(last)),
            None => self.named(name.context("there are no exercises")?),
        }
    }

    /// The first unsolved exercise after `current`, going round to the start.
    pub fn after(&self, current: &Exercise) -> Result<Option<&Exercise>> {
        let at = self.exercises.iter().take_while(|other| other.name != current.name).count();
        self.first_unsolved(self.exercises[at + 1..].iter().chain(&self.exercises[..at]))
    }

    fn first_unsolved<'a>(
        &self,
        exercises: impl Iterator<Item = &'a Exercise>,
    ) -> Result<Option<&'a Exercise>> {
        for exercise in exercises {
            if self.progress(exercise)? != Progress::Solved {
                return Ok(Some(exercise));
            }
        }
        Ok(None)
    }

    pub fn progress(&self, exercise: &Exercise) -> Result<Progress> {
        // The chapter's proof has shown that a starter fails.
        if exercise.files.iter().all(|file| is_pristine(&self.root, exercise, file)) {
            return Ok(Progress::Untouched);
        }
        let memo = self.recall(exercise, "verdict").unwrap_or_default();
        let solved = match memo.strip_prefix(&self.fingerprint(exercise)) {
            Some(verdict) => verdict == " true",
            None => self.check(exercise)?.is_solved(),
        };
        Ok(if solved { Progress::Solved } else { Progress::Started })
    }

    /// Runs the exercise's tests, and remembers the result.
    pub fn check(&self, exercise: &Exercise) -> Result<Verdict> {
        // Taken first, so that a save during the run is not credited with its result.
        let fingerprint = self.fingerprint(exercise);
        let verdict = check::check(&self.root, exercise)?;
        self.remember(exercise, "verdict", &format!("{fingerprint} {}", verdict.is_solved()))?;
        Ok(verdict)
    }

    /// A text that changes whenever the reader's files or the tests do.
    pub fn fingerprint(&self, exercise: &Exercise) -> String {
        let mut hasher = DefaultHasher::new();
        let files = exercise.files.iter().map(|file| exercise.reader_path(file));
        for path in files.chain([exercise.tests_path()]) {
            fs::read(self.root.join(path)).ok().hash(&mut hasher);
        }
        format!("{:016x}", hasher.finish())
    }

    /// How many hints the reader may see now: one more than last time.
    pub fn take_hint(&self, exercise: &Exercise) -> Result<usize> {
        let seen = self.recall(exercise, "hints").and_then(|count| count.parse::<u8>().ok());
        let count = exercise.notes.hints.len().min(usize::from(seen.unwrap_or(0)) + 1);
        self.remember(exercise, "hints", &count.to_string())?;
        Ok(count)
    }

    fn recall(&self, exercise: &Exercise, topic: &str) -> Option<String> {
        fs::read_to_string(memos().join(&exercise.name).with_extension(topic)).ok()
    }

    fn remember(&self, exercise: &Exercise, topic: &str, text: &str) -> Result<()> {
        let file = memos().join(&exercise.name).with_extension(topic);
        (fs::create_dir_all(memos()).and_then(|()| fs::write(&file, text)))
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

fn memos() -> PathBuf {
    jdk_samples::target_dir().join("learn")
}
