//! The `siphon-tools` command, which holds what is not `java`.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use lexopt::Parser;

use crate::{heap, report};

const USAGE: &str = "\
Usage: siphon-tools heap DUMP [OPTIONS]
       siphon-tools report TRACE FILE.html
       siphon-tools javap [OPTIONS] FILE...

heap     Says what fills an HPROF dump, HotSpot's or Siphon's, and what keeps it alive
  --top N          Show N lines of each table
  --path OBJECT    Show only why one object is alive, and what it owns. OBJECT is an address,
                   such as 0x7f3a0, or a class, of whose objects the largest is taken
  --threads        Show only the threads' stacks
  --html FILE      Write a page instead
report   Makes the page of `siphon --report` from the file of `siphon --trace`
javap    Shows what is in class files and jars; `javap --help` lists its options
";

/// How a tool ends. A `lexopt::Error` means that the command line was at fault.
pub(crate) type Outcome = Result<(), Box<dyn Error>>;

/// Puts a file's name in front of an error.
pub(crate) fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// Runs the tool that the process's command line names.
pub fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let wants_help = arguments.iter().any(|it| it == "--help" || it == "-h");
    let tool = arguments.drain(..arguments.len().min(1)).next().unwrap_or_default();
    let parser = Parser::from_args(arguments);
    let outcome = match &*tool.to_string_lossy() {
        "javap" => return ch01_classfile::command::main("siphon-tools javap", parser),
        _ if wants_help => io::stdout().write_all(USAGE.as_bytes()).map_err(Into::into),
        "heap" => heap::command::run(parser),
        "report" => report::replay::run(parser),
        "" => Err(lexopt::Error::from("which tool?").into()),
        other => Err(lexopt::Error::from(format!("there is no tool called {other:?}")).into()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) {
        // Whoever was reading, such as `head`, has seen enough.
        return ExitCode::SUCCESS;
    }
    let is_misuse = error.is::<lexopt::Error>();
    let usage = if is_misuse { format!("\n{USAGE}") } else { String::new() };
    _ = write!(io::stderr(), "Error: {error}\n{usage}");
    ExitCode::from(1 + u8::from(is_misuse))
}
