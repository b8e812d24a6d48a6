//! Carries out one task, step by step, and tells the page what happens.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use jdk_samples::{Jdk, Sample};
use serde::Serialize;
use serde_json::Value;

use super::Options;
use super::process::{self, Stream};
use crate::{Program, Task, Vm};

/// How long cargo may take. A first build on a small machine needs a good part of it.
const CARGO_LIMIT: Duration = Duration::from_mins(45);

/// How long javac or the C compiler may take.
const COMPILER_LIMIT: Duration = Duration::from_mins(2);

/// Where the files that a program leaves are kept, from the top of the repository.
const KEPT: &str = "target/experiment";

/// What the page is told. The last event of a job is `Passed` or `Failed`.
#[derive(Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Event {
    /// What is being done from now on.
    Step(String),
    /// What cargo prints while it builds a VM, with its progress bar.
    Build(String),
    Out(String),
    Err(String),
    /// A remark of our own, to go with the output.
    Note(String),
    Passed(String),
    Failed(String),
}

pub struct Job<'a> {
    pub root: &'a Path,
    pub options: &'a Options,
    /// Set when nobody is listening any more.
    pub stop: &'a AtomicBool,
    pub events: Sender<Event>,
}

impl Job<'_> {
    /// Returns the last event.
    pub fn perform(&self, task: &Task) -> Event {
        let outcome = match task {
            Task::Java(program) => self.java(program),
            Task::Cargo { arguments, .. } => {
                self.tell(Event::Step("Running cargo. A first build takes a while".into()));
                self.show(self.cargo().args(arguments), CARGO_LIMIT)
            }
        };
        outcome.unwrap_or_else(|problem| Event::Failed(format!("{problem:#}")))
    }

    pub fn tell(&self, event: Event) {
        // The page may have gone.
        let _ = self.events.send(event);
    }

    fn java(&self, program: &Program) -> Result<Event> {
        let jdk = Jdk::find().map_err(Error::msg)?;
        let sample = Sample::open(&self.root.join("jdk-samples"), &program.sample)
            .and_then(|sample| sample.edited(&program.source))
            .map_err(Error::msg)?;
        let (oldest, version) = (sample.oldest_jdk(), jdk.version());
        ensure!(
            oldest <= jdk.feature(),
            "This needs JDK {oldest} or later, and yours is {version}. \
             Set JAVA_HOME, and start `cargo book serve` again."
        );
        let flags = shlex::split(&program.flags).context("A quote in the flags is not closed.")?;
        let args =
            shlex::split(&program.args).context("A quote in the arguments is not closed.")?;

        let folder = tempfile::tempdir()?;
        self.tell(Event::Step("Compiling".into()));
        self.compile(&jdk, &sample, folder.path())?;
        let native = self.compile_c(&jdk, &sample, folder.path())?;
        let mut vm = jdk.command(self.find_vm(&jdk, &program.vm)?);
        let mut main = sample.main_class().to_owned();
        if let Vm::Tool { .. } = program.vm {
            main = format!("classes/{main}.class");
        } else {
            vm.args(["-cp", "classes"]).args(native).args(sample.flags());
        }
        vm.current_dir(&folder).args(flags).arg(main).args(sample.args()).args(args);

        self.tell(Event::Step("Running".into()));
        let end = self.show(&mut vm, self.options.timeout)?;
        self.keep_files(folder.path())?;
        Ok(end)
    }

    fn compile(&self, jdk: &Jdk, sample: &Sample, folder: &Path) -> Result<()> {
        let mut cut_short = None;
        let mut rejected = false;
        let built = sample.build_in(folder, &mut |arguments| {
            let mut javac = jdk.tool("javac");
            javac.current_dir(folder).args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
            match self.collect(javac.args(arguments)) {
                Ok((status, _)) if status.success() => Ok(()),
                Ok((_, errors)) => {
                    rejected = true;
                    Err(errors)
                }
                Err(problem) => Err(cut_short.insert(problem).to_string()),
            }
        });
        if let (Err(errors), true) = (&built, rejected) {
            self.tell(Event::Err(errors.clone()));
            bail!("It does not compile.");
        }
        cut_short.map_or(built.map_err(Error::msg), Err)
    }

    /// Makes a library of the C file beside the sample, if any, and returns the flag that finds it.
    fn compile_c(&self, jdk: &Jdk, sample: &Sample, folder: &Path) -> Result<Option<&str>> {
        let file = sample.file().with_extension("c");
        let Some(name) = file.file_stem().filter(|_| file.exists()) else { return Ok(None) };
        let library = folder.join(format!("classes/lib{}.so", name.display()));
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o"]).arg(library).arg(&file);
        for headers in ["include", "include/linux"] {
            cc.arg("-I").arg(jdk.home().join(headers));
        }
        let (status, errors) = self.collect(&mut cc)?;
        if !status.success() {
            self.tell(Event::Err(errors));
            bail!("Its C half does not compile.");
        }
        Ok(Some("-Djava.library.path=classes"))
    }

    fn find_vm(&self, jdk: &Jdk, vm: &Vm) -> Result<PathBuf> {
        match (vm, &self.options.siphon) {
            (Vm::Java, _) => Ok(jdk.java()),
            (Vm::Siphon, Some(given)) => Ok(given.clone()),
            (Vm::Siphon, None) => self.build("siphon", None, true),
            (Vm::Chapter { package, release }, _) => self.build(package, None, *release),
            (Vm::Tool { package, example }, _) => self.build(package, example.as_deref(), false),
        }
    }

    /// Brings a VM up to date, since the reader may have changed it, and returns its binary.
    fn build(&self, package: &str, example: Option<&str>, release: bool) -> Result<PathBuf> {
        self.tell(Event::Step(format!("Building {package}. The first time takes a few minutes")));
        let mut cargo = self.cargo();
        cargo.args(["build", "--package", package]);
        cargo.args(example.map_or(["--bin", package], |example| ["--example", example]));
        cargo.args(release.then_some("--release")).arg("--message-format=json-render-diagnostics");
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
        let (mut messages, mut log) = (String::new(), String::new());
        let status = process::run(&mut cargo, CARGO_LIMIT, self.stop, |stream, text| {
            if stream == Stream::Out {
                messages += &text;
            } else {
                log += &text;
                self.tell(Event::Build(text));
            }
        })?;
        let binary = messages.lines().rev().find_map(|line| {
            serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from)
        });
        binary.filter(|_| status.success()).ok_or_else(|| {
            self.tell(Event::Err(regex!(r"[^\r\n]*\r").replace_all(&log, "").into_owned()));
            anyhow!("{package} could not be built.")
        })
    }

    fn cargo(&self) -> Command {
        let mut cargo = Command::new(&self.options.cargo);
        cargo.current_dir(self.root).env("CARGO_TERM_COLOR", "never");
        cargo
    }

    /// Runs the command whose output the reader is waiting for.
    fn show(&self, command: &mut Command, limit: Duration) -> Result<Event> {
        let start = Instant::now();
        let status = process::run(command, limit, self.stop, |stream, text| {
            self.tell(if stream == Stream::Out { Event::Out(text) } else { Event::Err(text) });
        })?;
        let seconds = start.elapsed().as_secs_f32();
        Ok(match status.code() {
            Some(0) => Event::Passed(format!("Finished in {seconds:.2} s.")),
            Some(code) => Event::Failed(format!("Exited with code {code} after {seconds:.2} s.")),
            None => Event::Failed(format!("Ended by {status}.")),
        })
    }

    /// Runs a compiler, and returns all that it printed.
    fn collect(&self, command: &mut Command) -> Result<(ExitStatus, String)> {
        let mut all = String::new();
        let status = process::run(command, COMPILER_LIMIT, self.stop, |_, text| all += &text)?;
        Ok((status, all))
    }

    /// Rescues a heap dump, a report or a log from the folder that is about to be deleted.
    fn keep_files(&self, folder: &Path) -> Result<()> {
        for entry in fs::read_dir(folder)?.flatten() {
            if entry.file_type()?.is_file() {
                let kept = Path::new(KEPT).join(entry.file_name());
                fs::create_dir_all(self.root.join(KEPT))?;
                fs::copy(entry.path(), self.root.join(&kept))?;
                self.tell(Event::Note(format!("Kept as {}\n", kept.display())));
            }
        }
        Ok(())
    }
}
