//! Judging a VM by what HotSpot does with the same sample, and a recording likewise.

use std::path::Path;
use std::sync::Mutex;
use std::thread;

use pretty_assertions::StrComparison;

use crate::header::Recording;
use crate::{Sample, jdk, samples};

/// Runs every wanted sample on `vm`, and panics with all the ways in which they differ from HotSpot.
#[track_caller]
pub fn check_samples(vm: impl AsRef<Path>, wanted: impl Fn(&Sample) -> bool) {
    let vm = vm.as_ref();
    let chosen: Vec<_> = samples().into_iter().filter(|s| s.runs() && wanted(s)).collect();
    assert!(!chosen.is_empty(), "no sample was chosen");

    let queue = Mutex::new(chosen.iter());
    let next = || queue.lock().expect("nothing panics while it holds the queue").next();
    let work = || -> Vec<String> {
        // One sample that does not even compile should not hide what the others did.
        let compare = |s: &Sample| {
            let outcome = std::panic::catch_unwind(|| s.compare(vm, &[]));
            outcome.unwrap_or_else(|_| Err("it is broken, as said above".into()))
        };
        let failure = |s: &Sample| Some(format!("{}: {}", s.name(), compare(s).err()?));
        std::iter::from_fn(next).filter_map(failure).collect()
    };
    let mut failures: Vec<String> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|w| w.join().expect("panics are caught")).collect()
    });
    failures.sort();
    let (failed, all) = (failures.len(), chosen.len());
    assert!(failed == 0, "{}\n\n{failed} of {all} samples failed", failures.join("\n\n"));
}

impl Sample {
    /// Panics unless this sample prints the same and exits the same on `vm` as on HotSpot.
    #[track_caller]
    pub fn check_on(&self, vm: impl AsRef<Path>) {
        self.check_with(vm, &[]);
    }

    /// Like [`Sample::check_on`], with flags for `vm` that must make no difference to the output.
    #[track_caller]
    pub fn check_with(&self, vm: impl AsRef<Path>, flags: &[&str]) {
        if let Err(difference) = self.compare(vm.as_ref(), flags) {
            panic!("{}: {difference}", self.name());
        }
    }

    /// How this sample's run on `vm` differs from HotSpot's, or from a Siphon-only recording.
    pub fn compare(&self, vm: &Path, flags: &[&str]) -> Result<(), String> {
        let actual = self.expect_exit(self.run_with(vm, flags))?;
        let difference = if !self.is_siphon_only() {
            let expected = self.expect_exit(self.run_on(jdk().java()));
            let expected = expected.map_err(|problem| format!("on HotSpot, {problem}"))?;
            let stderr = self.difference(&expected.stderr, &actual.stderr);
            (self.difference(&expected.stdout, &actual.stdout))
                .or(stderr.map(|difference| format!("on standard error, {difference}")))
        } else if self.is_recorded_by_this_jdk() {
            self.difference(&self.recorded(), &actual.text())
        } else {
            diff(&shape(&self.recorded()), &shape(&actual.text()))
        };
        difference.map_or(Ok(()), Err)
    }

    /// How the recording differs from what HotSpot prints today.
    pub fn check_recording(&self) -> Result<(), String> {
        let today = self.transcript(&jdk().java())?;
        today.and_then(|today| self.difference(&self.recorded(), &today)).map_or(Ok(()), Err)
    }

    pub(crate) fn difference(&self, expected: &str, actual: &str) -> Option<String> {
        match self.header.recording {
            Recording::Shape => diff(&shape(expected), &shape(actual)),
            _ => diff(expected, actual),
        }
    }
}

fn diff(expected: &str, actual: &str) -> Option<String> {
    let lines = StrComparison::new(expected, actual);
    (expected != actual).then(|| format!("expected the left, got the right:\n{lines}"))
}

/// `text` without what changes from run to run: numbers, addresses, hash codes, paths and padding.
pub fn shape(text: &str) -> String {
    let mut shape = String::new();
    for line in text.lines() {
        for word in line.split_whitespace() {
            if word.starts_with('/') || word.starts_with("file:") || word.starts_with("$JAVA_HOME")
            {
                shape.push_str("PATH");
            } else {
                mask_numbers(word, &mut shape);
            }
        }
        shape.push('\n');
    }
    shape
}

/// Appends `word` with `#` in place of each number, decimal or hexadecimal.
fn mask_numbers(mut word: &str, shape: &mut String) {
    while let Some(first) = word.chars().next() {
        let hexadecimal = word.strip_prefix("0x").or(shape.ends_with('@').then_some(word));
        let rest = match hexadecimal {
            Some(digits) => digits.trim_start_matches(|c: char| c.is_ascii_hexdigit()),
            None if first.is_ascii_digit() => {
                word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',')
            }
            None => word,
        };
        if rest.len() < word.len() {
            shape.push('#');
            word = rest;
        } else {
            shape.push(first);
            word = &word[first.len_utf8()..];
        }
    }
}
