//! A sample: one Java file, its header, and the output recorded beside it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::classes::{Javac, files_under};
use crate::header::{Header, Recording, read_source};
use crate::jdk::REFERENCE;
use crate::{Classes, Output, jdk, root};

/// A Java program in `jdk-samples`.
#[derive(Clone, Debug)]
pub struct Sample {
    name: String,
    file: PathBuf,
    pub(crate) header: Header,
}

/// The sample with a name such as `Hello` or `ch04/Fib`.
#[track_caller]
pub fn sample(name: &str) -> Sample {
    match Sample::open(&root().join("jdk-samples"), name) {
        Ok(sample) => sample,
        Err(problem) => panic!("sample {name}: {problem}"),
    }
}

/// Every sample that the JDK under test is new enough for, in order of name.
pub fn samples() -> Vec<Sample> {
    (files_under(&root().join("jdk-samples")).iter())
        .filter_map(|file| file.strip_suffix(".java"))
        .filter(|name| name.matches('/').count() <= 1 && !name.starts_with("src/"))
        .map(sample)
        .filter(|sample| sample.header.jdk <= jdk().feature())
        .collect()
}

impl Sample {
    /// Reads the sample `name` from any folder.
    pub fn open(folder: &Path, name: &str) -> Result<Sample, String> {
        let file = folder.join(format!("{name}.java"));
        let header = Header::parse(&file, read_source(&file)?)?;
        Ok(Sample { name: name.to_owned(), header, file })
    }

    /// This sample as it would be if its file held `source`.
    pub fn edited(self, source: &str) -> Result<Sample, String> {
        Ok(Sample { header: Header::parse(&self.file, source.to_owned())?, ..self })
    }

    /// Its name, such as `ch04/Fib`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path of its source.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The flags that its header gives the VM.
    pub fn flags(&self) -> &[String] {
        &self.header.flags
    }

    /// The class whose `main` is run.
    pub fn main_class(&self) -> &str {
        let own = self.name.rsplit('/').next().unwrap_or_default();
        self.header.main.as_deref().unwrap_or(own)
    }

    /// The arguments that its header gives `main`.
    pub fn args(&self) -> &[String] {
        &self.header.args
    }

    /// The texts of which a line must hold one to be recorded. With none, every line is.
    pub fn keep(&self) -> &[String] {
        &self.header.keep
    }

    /// The oldest feature release of the JDK that runs it.
    pub fn oldest_jdk(&self) -> u32 {
        self.header.jdk
    }

    /// Whether it is a program to run, and not only one to compile.
    pub fn runs(&self) -> bool {
        matches!(self.header.recording, Recording::Exact | Recording::Shape)
    }

    /// Whether HotSpot cannot run it, so that its recording comes from Siphon.
    pub fn is_siphon_only(&self) -> bool {
        self.header.siphon_only
    }

    /// Whether the JDK under test is the one that records it.
    pub fn is_recorded_by_this_jdk(&self) -> bool {
        self.header.jdk == jdk().feature() && (jdk().feature() != REFERENCE || jdk().is_reference())
    }

    /// Its classes, after the set-up steps in its header.
    #[track_caller]
    pub fn classes(&self) -> Classes {
        match Classes::build(&self.header.steps) {
            Ok(classes) => classes,
            Err(problem) => panic!("sample {}:\n{problem}", self.name),
        }
    }

    /// Makes its classes afresh in `folder/classes`, leaving it to the caller to run javac.
    pub fn build_in(&self, folder: &Path, javac: Javac) -> Result<(), String> {
        let mut steps = self.header.steps.iter();
        steps.try_for_each(|step| step.apply(folder, javac)).map_err(|e| e.to_string())
    }

    /// The output recorded beside it.
    #[track_caller]
    pub fn recorded(&self) -> String {
        match read_source(&self.file.with_extension("out")) {
            Ok(text) => text,
            Err(problem) => panic!("{problem}; run `cargo record {}`", self.name),
        }
    }

    /// Runs it on the VM whose binary is `vm`, as its header says.
    pub fn run_on(&self, vm: impl AsRef<Path>) -> Output {
        self.run_with(vm, &[])
    }

    /// Like [`Sample::run_on`], with more flags after the header's.
    pub fn run_with(&self, vm: impl AsRef<Path>, flags: &[&str]) -> Output {
        let header = &self.header;
        let arguments: Vec<&str> = (header.flags.iter().map(String::as_str))
            .chain(flags.iter().copied())
            .chain([self.main_class()])
            .chain(header.args.iter().map(String::as_str))
            .collect();
        let mut output = self.classes().run_on(vm, &arguments);
        // A run that went wrong keeps all its lines, since one of them says why.
        if !header.keep.is_empty() && output.code() == Some(header.exit) {
            let wanted = |line: &&str| header.keep.iter().any(|text| line.contains(text));
            for text in [&mut output.stdout, &mut output.stderr] {
                *text = text.split_inclusive('\n').filter(wanted).collect();
            }
        }
        output
    }

    /// Records what it prints on `vm`. Returns whether the recording had to change.
    pub fn record(&self, vm: &Path) -> Result<bool, String> {
        let Some(text) = self.transcript(vm)? else { return Ok(false) };
        let file = self.file.with_extension("out");
        if read_source(&file).is_ok_and(|old| self.difference(&old, &text).is_none()) {
            return Ok(false);
        }
        fs::write(&file, text).map_err(|e| format!("{}: {e}", file.display()))?;
        Ok(true)
    }

    /// What a recording made now on `vm` would hold, if this sample has one.
    pub(crate) fn transcript(&self, vm: &Path) -> Result<Option<String>, String> {
        match (self.header.recording, Classes::build(&self.header.steps)) {
            (Recording::Javac, Err(errors)) => Ok(Some(errors)),
            (Recording::Javac, Ok(_)) => Err("it compiles, but its header says not".into()),
            (_, Err(errors)) => Err(errors),
            (Recording::None, Ok(_)) => Ok(None),
            (_, Ok(_)) => Ok(Some(self.expect_exit(self.run_on(vm))?.text())),
        }
    }

    pub(crate) fn expect_exit(&self, output: Output) -> Result<Output, String> {
        if output.code() == Some(self.header.exit) {
            Ok(output)
        } else {
            Err(format!("expected exit code {}, but {output}", self.header.exit))
        }
    }
}
