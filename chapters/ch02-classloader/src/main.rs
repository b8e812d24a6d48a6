//! The VM so far: it finds, loads and links classes, and shows what it made of them.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use ch02_classloader::lab::{Lab, Loader, Source, Thrown};
use ch02_classloader::verify::Algorithm;
use ch02_classloader::{ClassPath, Image, Jdk, verify};
use lexopt::prelude::*;

const USAGE: &str = "\
usage: cargo run -p ch02-classloader -- [--jdk FOLDER] [--cp PATH] COMMAND

  load CLASS           load and link it, and list what each loader did
  verify [CLASS...]    verify these classes, or else the whole class library
  types CLASS METHOD   the verifier's types at each instruction; --infer ignores stack maps
  layout CLASS         where its fields lie in an instance
  tables CLASS         its vtable and itables

A CLASS is named as in Java: java.util.HashMap, or 'java.util.Map$Entry'.
The class path is the current folder unless --cp gives another.";

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    let mut report = String::new();
    let outcome = run(&mut report);
    _ = io::stdout().write_all(report.as_bytes()); // the reader may have closed the pipe
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(report: &mut String) -> Result<()> {
    let (mut home, mut path, mut infer, mut words) = (None, ".".into(), false, Vec::new());
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("jdk") => home = Some(PathBuf::from(arguments.value()?)),
            Long("cp" | "class-path") => path = arguments.value()?,
            Long("infer") => infer = true,
            Long("help") | Short('h') => words = vec!["help".into()],
            Value(word) => words.push(word.string()?.replace('.', "/")),
            _ => return Err(format!("{}\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if let [] | ["help", ..] = words[..] {
        *report = format!("{USAGE}\n");
        return Ok(());
    }

    let mut lab = Lab::on(Rc::new(Image::open(&Jdk::find(home.as_deref())?.image_path())?));
    let app = lab.parent_first("app", Loader::BOOT, Source::Path(ClassPath::parse(path)?));
    match words[..] {
        ["load", name] => {
            let outcome = lab.load(app, name).and_then(|class| lab.link(&class));
            report.extend(lab.take_log().into_iter().map(|line| line + "\n"));
            outcome?;
        }
        ["verify"] => {
            let names: Vec<_> = lab.image().classes().map(|class| class.name).collect();
            verify_all(&mut lab, Loader::BOOT, &names, report)?;
        }
        ["verify", ref names @ ..] => verify_all(&mut lab, app, names, report)?,
        ["types", name, method] => {
            let class = lab.load(app, name)?;
            let infer = infer || class.file().is_some_and(|file| !file.version.since(6));
            let algorithm = if infer { Algorithm::Infer } else { Algorithm::Check };
            let verdict;
            (*report, verdict) = lab.show_types(&class, method, algorithm);
            verdict?;
            if report.is_empty() {
                return Err(format!("{name} has no method `{method}` with a body").into());
            }
        }
        ["layout", name] => *report = lab.load(app, name)?.show_layout(),
        ["tables", name] => *report = lab.load(app, name)?.show_tables(),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn verify_all(
    lab: &mut Lab,
    loader: Loader,
    names: &[impl AsRef<str>],
    report: &mut String,
) -> Result<()> {
    let mut methods = 0;
    let mut verify_one = |name: &str| -> Result<(), Thrown> {
        let class = lab.load(loader, name)?;
        let Some(file) = class.file() else { return Ok(()) };
        verify(lab, &class, &file).map(|()| methods += file.methods.len())
    };
    let failures: Vec<_> = (names.iter().map(AsRef::as_ref))
        .filter_map(|name| verify_one(name).err().map(|error| format!("{name}: {error}")))
        .collect();
    let passed = names.len() - failures.len();
    *report = format!("{passed} of {} classes verify, with {methods} methods\n", names.len());
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
