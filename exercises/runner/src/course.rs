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

/// A name as the reader may type it, such as `exercises/ch01/03_dependencies.rs`, made plain.
fn bare(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let bare = stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    bare.replace('-', "_").to_lowercase()
}

impl Course {
    pub fn open() -> Result<Course> {
        let root = root()?;
        Ok(Course { exercises: exercise_catalog::all(&root).map_err(Error::msg)?, root })
    }

    /// The exercise with this name, file name or path. A project's name means its first stage.
    pub fn named(&self, name: &str) -> Result<&Exercise> {
        let bare = bare(name);
        if let Some(exercise) = self.exercises.iter().find(|exercise| exercise.target == bare) {
            return Ok(exercise);
        }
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

    /// The named exercise, or the first unsolved one of a project, a chapter or the book. If all of
    /// those are solved, the last.
    pub fn find(&self, name: Option<&str>) -> Result<&Exercise> {
        let is_meant = |it: &&Exercise| {
            name.map(bare).is_none_or(|name| it.chapter == name || it.target == name)
        };
        let among: Vec<_> = self.exercises.iter().filter(is_meant).collect();
        match among.last() {
            Some(only) if among.len() == 1 => Ok(only),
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
        let is_untouched = |file: &File| {
            let text = read(&self.root.join(exercise.reader_path(file)));
            text.is_ok_and(|text| text == file.shipped || text == file.starter)
        };
        // The chapter's proof has shown that a starter fails.
        if exercise.files.iter().all(is_untouched) {
            return Ok(Progress::Untouched);
        }
        let passed = match self.last_run(exercise, &self.fingerprint(exercise)) {
            Some(run) if run.has_failed || run.passed >= exercise.tests.len() => run.passed,
            _ => Run::of(exercise, &self.check(exercise)?).passed,
        };
        Ok(match passed {
            _ if passed >= exercise.tests.len() => Progress::Solved,
            _ if passed < exercise.inherited => Progress::Untouched,
            _ => Progress::Started,
        })
    }

    /// Runs the exercise's tests, and remembers the result.
    pub fn check(&self, exercise: &Exercise) -> Result<Verdict> {
        // Taken first, so that a save during the run is not credited with its result.
        let fingerprint = self.fingerprint(exercise);
        let has_changed = self.last_run(exercise, &fingerprint).is_none();
        let verdict = check::check(&self.root, exercise, has_changed)?;
        let Run { passed, has_failed } = Run::of(exercise, &verdict);
        remember(&exercise.target, "run", &format!("{fingerprint} {passed} {has_failed}"))?;
        Ok(verdict)
    }

    /// The last run on the exercise's files, if they had this fingerprint then.
    fn last_run(&self, exercise: &Exercise, fingerprint: &str) -> Option<Run> {
        let memo = recall(&exercise.target, "run")?;
        let (passed, has_failed) = memo.strip_prefix(fingerprint)?.trim().split_once(' ')?;
        Some(Run { passed: passed.parse().ok()?, has_failed: has_failed.parse().ok()? })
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
        let seen = recall(&exercise.name, "hints").and_then(|count| count.parse::<u8>().ok());
        let count = exercise.notes.hints.len().min(usize::from(seen.unwrap_or(0)) + 1);
        remember(&exercise.name, "hints", &count.to_string())?;
        Ok(count)
    }
}

/// How far a run of the tests got. One run can answer for several stages of a project.
struct Run {
    passed: usize,
    has_failed: bool,
}

impl Run {
    fn of(exercise: &Exercise, verdict: &Verdict) -> Run {
        match *verdict {
            Verdict::Solved => Run { passed: exercise.tests.len(), has_failed: false },
            Verdict::Broken(_) => Run { passed: 0, has_failed: true },
            Verdict::Failed { passed, .. } => Run { passed, has_failed: true },
        }
    }
}

fn recall(name: &str, topic: &str) -> Option<String> {
    fs::read_to_string(memos().join(name).with_extension(topic)).ok()
}

fn remember(name: &str, topic: &str, text: &str) -> Result<()> {
    let file = memos().join(name).with_extension(topic);
    (fs::create_dir_all(memos()).and_then(|()| fs::write(&file, text)))
        .with_context(|| format!("cannot write {}", file.display()))
}

fn memos() -> PathBuf {
    jdk_samples::target_dir().join("learn")
}
