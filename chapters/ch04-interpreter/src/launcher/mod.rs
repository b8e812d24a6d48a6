//! The command line. It takes what `java` takes, and fails as `java` fails.
//!
//! Every chapter's `main` from here on is one call to [`main`]. The launcher knows no flag and no
//! log tag of its own accord: it asks the builder what the chapters so far have registered.
//!
//! `words.rs` gathers the arguments, `command.rs` finds the program among them, `options.rs` and
//! `flags.rs` apply the rest to the builder, and a [`Runner`] takes it from there.

mod assertions;
mod bare;
mod command;
mod flags;
mod help;
mod locale;
mod log;
mod options;
mod panic;
mod words;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

pub use assertions::{Assertions, Directive};
use ch03_runtime::{StartError, VmBuilder};
pub use flags::line as flag_line;
pub use log::format_time;
pub use panic::contain;

/// How a program is run, which is the launcher's one seam. A chapter fills it by putting one of
/// these in the builder's extensions. Until then, `main` is called with no library booted.
pub struct Runner(pub fn(VmBuilder, Launch) -> Result<ExitCode, StartError>);

/// What the command line asks for, apart from the settings of the VM.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// What to run, unless the reports are all that is wanted.
    pub program: Option<Program>,
    /// The arguments of its `main`.
    pub arguments: Vec<OsString>,
    /// Where its classes are, with wildcards expanded.
    pub class_path: OsString,
    /// What to print first.
    pub reports: Vec<Report>,
    /// Whether to stop short of calling `main`.
    pub dry_run: bool,
}

/// The four ways to name a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    /// A class on the class path.
    Class(OsString),
    /// A jar, whose manifest names the class.
    Jar(PathBuf),
    /// A module, perhaps followed by a slash and a class.
    Module(OsString),
    /// A source file, to be compiled first.
    Source(PathBuf),
}

/// Something that the launcher can be asked to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// The versions of the JDK and the VM.
    Version {
        /// `-version` prints to the error stream, and `--version` does not.
        to_stderr: bool,
    },
    /// The whole of an `-XshowSettings` option.
    Settings(String),
    /// `--list-modules`.
    Modules,
    /// `--describe-module`.
    Module(OsString),
}

/// Why the launcher stops before there is a VM.
#[derive(Debug)]
enum Stop {
    /// It has done what it was asked.
    Done,
    /// The command line makes no sense.
    Usage(String),
    /// The VM will not take one of its options.
    Option(String),
    /// The VM cannot start with these options.
    Start(String),
}

/// Runs the process's command line on a VM. Call it before starting any thread.
// ANCHOR: main
pub fn main(vm: VmBuilder) -> ExitCode {
    panic::install_hook();
    let &Runner(run) = vm.extensions.get().unwrap_or(&Runner(bare::run));
    let outcome = command::parse(vm.with_flags(flags::FLAGS), std::env::args_os().skip(1))
        // SAFETY: this is the process's `main`, and the VM has no threads yet.
        .inspect(|(_, launch)| unsafe { locale::choose_for(launch) })
        .and_then(|(vm, launch)| run(vm, launch).map_err(|error| Stop::Start(error.to_string())));
    match outcome {
        Ok(code) => return code,
        Err(Stop::Done) => return ExitCode::SUCCESS,
        Err(Stop::Usage(message)) => complain(message),
        Err(Stop::Option(message)) => complain(format_args!("{message}\n{NO_VM}")),
        Err(Stop::Start(message)) => say(format_args!("{NO_START}\n{message}")),
    }
    ExitCode::FAILURE
}
// ANCHOR_END: main

const NO_VM: &str = "Error: Could not create the Java Virtual Machine.\n\
                     Error: A fatal exception has occurred. Program will exit.";
const NO_START: &str = "Error occurred during initialization of VM";

/// Prints a line. Unlike `println!`, it does not mind a reader that has gone away.
fn say(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

/// Prints a line on the error stream.
fn complain(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
