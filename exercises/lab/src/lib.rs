//! What the labs in Java share: the reader's class and a program that uses it, run on a real
//! command line and judged by the VM's log.
//!
//! The program is in the chapter's `labs` folder, and not in the reader's file, so the work cannot
//! be deleted. A failure shows the command, which the reader can run again with other flags.

#![forbid(unsafe_code)]

use std::path::Path;
use std::{fmt, fs};

use jdk_samples::{Classes, Output, compile_files, jdk};

/// A Java file: its name and its text.
pub type Source<'a> = (&'a str, &'a str);

/// The text of a program, given a path such as `ch02/labs/Host.java`.
pub fn program(path: &str) -> String {
    let file = jdk_samples::root().join("exercises").join(path);
    fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// Compiles some files together, perhaps against a library.
#[track_caller]
pub fn compile(sources: &[Source<'_>], library: Option<&Classes>) -> Classes {
    let library = library.map(|it| it.path().to_string_lossy());
    let flags: Vec<&str> = library.iter().flat_map(|path| ["-cp", path]).collect();
    match compile_files(sources, &flags) {
        Ok(classes) => classes,
        Err(errors) => panic!("javac failed:\n{errors}"),
    }
}

/// A compiled program, and the VM that is to run it.
pub struct Lab {
    vm: &'static str,
    class_path: String,
    main: String,
}

impl Lab {
    /// Compiles the [`program`] at `path` together with some more files.
    #[track_caller]
    pub fn new(vm: &'static str, path: &str, sources: &[Source<'_>]) -> Lab {
        Lab::against(None, vm, path, sources)
    }

    /// Like [`Lab::new`], with a library that javac sees and the VM does not.
    #[track_caller]
    pub fn against(
        library: Option<&Classes>,
        vm: &'static str,
        path: &str,
        sources: &[Source<'_>],
    ) -> Lab {
        let main = Path::new(path).file_stem().expect("a file").to_string_lossy().into_owned();
        let (name, text) = (format!("{main}.java"), program(path));
        let classes = compile(&[sources, &[(&name, &text)]].concat(), library);
        Lab { vm, class_path: classes.path().display().to_string(), main }
    }

    /// Adds to the VM's class path.
    pub fn with(self, more: &Classes) -> Lab {
        Lab { class_path: format!("{}:{}", self.class_path, more.path().display()), ..self }
    }

    /// Runs the program, however that ends. A flag `-Xlog:TAGS` goes to [`Run::log`].
    pub fn attempt(&self, flags: &str, arguments: &[&str]) -> Run {
        let mut words = vec!["-cp".to_owned(), self.class_path.clone()];
        words.extend(flags.split_whitespace().map(String::from));
        words.push(self.main.clone());
        words.extend(arguments.iter().map(|&it| it.to_owned()));
        let redirected = words.iter().map(|word| match word.starts_with("-Xlog:") {
            true => format!("{word}:stderr:level"),
            false => word.clone(),
        });
        let output = jdk_samples::run(jdk().command(self.vm).args(redirected));
        let run = Run { command: format!("{} {}", self.vm, words.join(" ")), output };
        // An empty log would satisfy most tests.
        run.insist(!run.output.stderr.contains("warning: Ignoring"), "the VM has ignored a flag");
        run
    }

    /// Like [`Lab::attempt`], for a program that must end well.
    #[track_caller]
    pub fn run(&self, flags: &str, arguments: &[&str]) -> Run {
        let run = self.attempt(flags, arguments);
        run.insist(run.output.code() == Some(0), format_args!("the VM {}", run.output.status));
        run
    }
}

/// What a program did, and what the VM said about it.
pub struct Run {
    command: String,
    /// All of its output, the log included.
    pub output: Output,
}

/// How each line of the log begins.
const LEVEL: &str = "[info] ";

impl Run {
    /// The lines of the log.
    pub fn log(&self) -> impl Iterator<Item = &str> {
        self.output.stderr.lines().filter_map(|line| line.strip_prefix(LEVEL))
    }

    /// How many lines of the log hold this text.
    pub fn count(&self, text: &str) -> usize {
        self.log().filter(|line| line.contains(text)).count()
    }

    /// Fails the test unless the program printed just these lines.
    #[track_caller]
    pub fn prints(&self, lines: &[&str]) {
        let is_right = self.output.stdout.lines().eq(lines.iter().copied());
        self.insist(is_right, format_args!("the program should print:\n{}", lines.join("\n")));
    }

    /// Fails the test unless something is so.
    #[track_caller]
    pub fn insist(&self, is_so: bool, complaint: impl fmt::Display) {
        let Output { stdout, stderr, .. } = &self.output;
        let errors = stderr.lines().filter(|line| !line.starts_with(LEVEL));
        let printed: Vec<_> = stdout.lines().chain(errors).take(40).collect();
        assert!(is_so, "$ {}\n{}\n\n{complaint}", self.command, printed.join("\n"));
    }
}
