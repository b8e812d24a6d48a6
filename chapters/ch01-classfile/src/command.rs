//! The command line of our `javap`. It is this chapter's program, and later one of `siphon-tools`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::{Arg, Parser};

use crate::javap::{Options, javap, printable};
use crate::{ClassFile, FormatError, Version, assemble, dump};

const USAGE: &str = "\
[OPTIONS] FILE...

Each FILE is a class file, a jar, or assembly text whose name ends in .j.

  -p          Show private members too
  -c          Show the instructions
  -l          Show line numbers and local variables
  -s          Show descriptors
  -v          Show the constant pool and every attribute
  --hex       Show every byte, and what it is for
  --check     Show nothing, but say whether a JVM would accept the format
  -o FILE     Write the class to FILE: this assembles a .j file
";

/// A jar may claim any size for an entry. No class that a compiler writes comes near this.
const LARGEST_CLASS: u64 = 1 << 28;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

enum Action {
    Disassemble,
    Dump,
    Check,
    Write(PathBuf),
}

struct Tool {
    action: Action,
    options: Options,
    failed: bool,
}

/// Runs the command, which calls itself `name`.
pub fn main(name: &str, parser: Parser) -> ExitCode {
    let usage = format!("Usage: {name} {USAGE}");
    let (mut tool, files) = match arguments(parser, &usage) {
        Ok(parsed) => parsed,
        Err(error) => {
            eprintln!("Error: {error}\n\n{usage}");
            return ExitCode::from(2);
        }
    };
    for file in files {
        let outcome = tool.file(&file);
        tool.report(&file.display().to_string(), outcome);
    }
    ExitCode::from(u8::from(tool.failed))
}

fn arguments(mut parser: Parser, usage: &str) -> Result<(Tool, Vec<PathBuf>)> {
    let (mut action, mut options, mut files) =
        (Action::Disassemble, Options::default(), Vec::new());
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Short('p') => options.private = true,
            Arg::Short('c') => options.code = true,
            Arg::Short('l') => options.lines = true,
            Arg::Short('s') => options.descriptors = true,
            Arg::Short('v') => options.verbose = true,
            Arg::Long("hex") => action = Action::Dump,
            Arg::Long("check") => action = Action::Check,
            Arg::Short('o') => action = Action::Write(parser.value()?.into()),
            Arg::Short('h') | Arg::Long("help") => {
                print!("{usage}");
                std::process::exit(0);
            }
            Arg::Value(file) => files.push(PathBuf::from(file)),
            _ => return Err(argument.unexpected().into()),
        }
    }
    match (&action, &files[..]) {
        (_, []) => Err("no file given".into()),
        (Action::Write(_), [file]) if !has_extension(file, "j") => Err("-o takes a .j file".into()),
        (Action::Write(_), [_, _, ..]) => Err("-o takes only one file".into()),
        _ => Ok((Tool { action, options, failed: false }, files)),
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

impl Tool {
    fn file(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        if has_extension(path, "jar") {
            self.jar(&name, File::open(path)?)
        } else if has_extension(path, "java") {
            Err("this is source code: compile it with javac first".into())
        } else if has_extension(path, "j") {
            self.class(&name, &assemble(&fs::read_to_string(path)?)?)
        } else {
            self.class(&name, &fs::read(path)?)
        }
    }

    fn jar(&mut self, jar_name: &str, file: File) -> Result<()> {
        let mut jar = zip::ZipArchive::new(BufReader::new(file))?;
        for index in 0..jar.len() {
            let entry = jar.by_index(index)?;
            let name = format!("{jar_name}!/{}", entry.name()?.escape_debug());
            let is_module = name.ends_with("/module-info.class");
            if name.ends_with(".class") && !(is_module && matches!(self.action, Action::Check)) {
                let outcome = read_entry(entry).and_then(|bytes| self.class(&name, &bytes));
                self.report(&name, outcome);
            }
        }
        Ok(())
    }

    fn class(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let text = match &self.action {
            Action::Check => {
                Version::of(bytes)?.check(Version::LATEST_MAJOR, true)?;
                ClassFile::parse(bytes)?.check()?;
                format!("{name}: ok\n")
            }
            Action::Disassemble if self.options.verbose => {
                format!("Classfile {name}\n{}", javap(&ClassFile::parse(bytes)?, self.options)?)
            }
            Action::Disassemble => javap(&ClassFile::parse(bytes)?, self.options)?,
            Action::Dump => dump::hex_dump(bytes)?,
            Action::Write(path) => {
                return fs::write(path, bytes)
                    .map_err(|it| format!("{}: {it}", path.display()).into());
            }
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    /// Says what went wrong with one class, if anything did. The others are still worth reading.
    fn report(&mut self, name: &str, outcome: Result<()>) {
        let Err(error) = outcome else { return };
        if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe)
        {
            // Whoever was reading, such as `head`, has seen enough.
            std::process::exit(self.failed.into());
        }
        let java_class = error.downcast_ref().map(|it: &FormatError| it.kind().java_class());
        let prefix = java_class.map(|class| class.replace('/', ".") + ": ").unwrap_or_default();
        eprintln!("{name}: {prefix}{}", printable(&error.to_string()));
        self.failed = true;
    }
}

fn read_entry(entry: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match entry.take(LARGEST_CLASS).read_to_end(&mut bytes)? as u64 {
        LARGEST_CLASS => Err("it unpacks to 256 MiB or more".into()),
        _ => Ok(bytes),
    }
}
