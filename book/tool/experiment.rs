//! Works out what an experiment's box runs, from the commands and listings that it shows.

use std::path::Path;

use jdk_samples::Sample;

use crate::shell::{Shorthands, Typed};
use crate::task::{Program, Task, Vm};

/// The text of an experiment's box, and what it takes to understand it.
pub struct Experiment<'a> {
    pub root: &'a Path,
    /// The folder of its page, such as `ch04`.
    pub chapter: &'a str,
    pub shorthands: &'a Shorthands,
    pub page: &'a str,
    pub text: &'a str,
}

/// A command that starts a VM, taken apart.
struct Launch<'a> {
    vm: Vm,
    flags: Vec<&'a str>,
    /// A class, a source file or a class file.
    program: &'a str,
    args: &'a [String],
}

impl Experiment<'_> {
    /// A task for each command that can run by itself, and for each other program that is listed.
    pub fn tasks(&self) -> Vec<Task> {
        let commands =
            regex!(r"(?m)^\$ ((?:.*\\\n)*.*)(?:\n\{\{#include \S*jdk-samples/([\w/-]+)\.out\}\})?");
        let mut tasks = Vec::new();
        for found in commands.captures_iter(self.text) {
            let typed = self.shorthands.read(&found[1]);
            let launch = Launch::of(&typed.words);
            let program = match (found.get(2), launch) {
                // A recording is made as the header says.
                (Some(recorded), launch) => {
                    self.program(recorded.as_str(), launch.map_or(self.usual_vm(), |l| l.vm))
                }
                (None, Some(launch)) => self.launched(launch, &typed.keep),
                (None, None) => None,
            };
            tasks.extend(program.map(Task::Java).or_else(|| self.cargo(typed)));
        }
        for found in regex!(r"#include \S*jdk-samples/([\w/-]+)\.java").captures_iter(self.text) {
            if !tasks.iter().any(|task| matches!(task, Task::Java(p) if p.sample == found[1])) {
                let program = self.program(&found[1], self.usual_vm());
                tasks.extend(program.filter(|p| p.source.contains("void main(")).map(Task::Java));
            }
        }
        tasks.dedup();
        tasks
    }

    fn usual_vm(&self) -> Vm {
        if self.text.starts_with("<div class=\"experiment jdk") { Vm::Java } else { Vm::Siphon }
    }

    /// The sample `name`, to be run as its header says.
    fn program(&self, name: &str, vm: Vm) -> Option<Program> {
        let sample = Sample::open(&self.root.join("jdk-samples"), name).ok()?;
        let source = exercise_catalog::read(sample.file()).ok()?;
        let spent = regex!(r"(?m)^// (flags|args|keep|exit|output|vm): .*");
        Some(Program {
            sample: name.to_owned(),
            source: spent.replace_all(&source, "").into_owned(),
            flags: quoted(sample.flags()),
            args: quoted(sample.args()),
            vm,
            keep: sample.keep().to_vec(),
        })
    }

    /// The sample that `launch` starts, with the flags and arguments that it gives.
    fn launched(&self, launch: Launch, keep: &[String]) -> Option<Program> {
        let class = launch.program.rsplit('/').next()?;
        let class = class.trim_end_matches(".java").trim_end_matches(".class");
        let samples = regex!(r"jdk-samples/([\w/-]+)\.java");
        let mentioned = samples.captures_iter(self.text).chain(samples.captures_iter(self.page));
        let program = (mentioned.map(|found| found[1].to_owned()))
            .filter(|name| name.rsplit('/').next() == Some(class))
            .chain([format!("{}/{class}", self.chapter), class.to_owned()])
            .find_map(|name| self.program(&name, launch.vm.clone()))?;
        Some(Program {
            source: self.patch_header(class) + &program.source,
            flags: quoted(&launch.flags),
            args: quoted(launch.args),
            keep: keep.to_vec(),
            ..program
        })
    }

    /// The header that changes the bytes of `class` as this experiment does with `sed`, if it does.
    fn patch_header(&self, class: &str) -> String {
        let sed = regex!(r"sed '1?s(?:/([^/]+)/([^/]+)/|,([^,]+),([^,]+),)' \S+\.class");
        let Some(found) = sed.captures(self.text) else { return String::new() };
        let (_, [old, new]) = found.extract();
        let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
        format!("// javac: --release 17\n// patch: {class} {} {}\n", hex(old), hex(new))
    }

    /// A cargo command, unless it needs a shell, or a file that some earlier command made.
    fn cargo(&self, Typed { words, keep }: Typed) -> Option<Task> {
        let is_at_hand = |word: &String| {
            !regex!(r"/|\*|^\$|^target$|\.(log|hprof|jsonl|html)$").is_match(word)
                || !word.starts_with("target") && self.root.join(word).exists()
        };
        let (program, arguments) = words.split_first()?;
        (program == "cargo" && arguments.iter().all(is_at_hand))
            .then(|| Task::Cargo { arguments: arguments.to_vec(), keep })
    }
}

impl<'a> Launch<'a> {
    fn of(words: &'a [String]) -> Option<Launch<'a>> {
        let (program, mut rest) = words.split_first()?;
        let vm = match program.rsplit('/').next()? {
            "java" => Vm::Java,
            "siphon" => Vm::Siphon,
            "cargo" => {
                let vm;
                (vm, rest) = run_by_cargo(rest)?;
                vm
            }
            _ => return None,
        };
        // The server has its own places for classes and native libraries.
        let mut flags = Vec::new();
        loop {
            let (word, after) = rest.split_first()?;
            rest = after;
            match word.as_str() {
                "-cp" => rest = rest.get(1..)?,
                "--add-exports" | "--add-opens" | "--report" | "--trace" => {
                    flags.extend([word.as_str(), rest.first()?]);
                    rest = &rest[1..];
                }
                flag if flag.starts_with("-Djava.library.path=") => {}
                flag if flag.starts_with('-') => flags.push(flag),
                program => return Some(Launch { vm, flags, program, args: rest }),
            }
        }
    }
}

/// What cargo starts when it is given `words`, and the words that it passes on.
fn run_by_cargo(words: &[String]) -> Option<(Vm, &[String])> {
    let (mut package, mut example, mut release) = ("siphon".to_owned(), None, false);
    let mut rest = words.split_first().filter(|(command, _)| *command == "run")?.1;
    while let [option, after @ ..] = rest
        && option.starts_with('-')
    {
        rest = after;
        match option.as_str() {
            "--" => break,
            "-q" => {}
            "--release" => release = true,
            "-p" => package = rest.split_off_first()?.clone(),
            "--example" => example = Some(rest.split_off_first()?.clone()),
            _ => return None,
        }
    }
    let vm = if rest.iter().any(|word| word.starts_with("target/") && word.ends_with(".class")) {
        Vm::Tool { package, example }
    } else if example.is_some() || rest.iter().any(|word| word.ends_with(".class")) {
        return None;
    } else if package == "siphon" {
        Vm::Siphon
    } else {
        Vm::Chapter { package, release }
    };
    Some((vm, rest))
}

/// `words` on one line, with quotes only where they are needed to tell the words apart again.
fn quoted(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| match shlex::try_quote(word) {
        Ok(quoted) if regex!(r#"^$|^#|[\s'"\\]"#).is_match(word) => quoted.into_owned(),
        _ => word.to_owned(),
    };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
