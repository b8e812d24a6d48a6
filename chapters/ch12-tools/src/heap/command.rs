//! The command line of `siphon-tools heap`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use lexopt::{Arg, Parser, ValueExt};
use memmap2::Mmap;

use super::{Analysis, Node};
use crate::report::{output, page};
use crate::toolbox::{Outcome, about};

/// A dump smaller than this is done with before anybody could wonder what is going on.
const LARGE: usize = 32 << 20;

/// What is wanted of a dump.
enum Question {
    Summary,
    Object(String),
    Threads,
    Page(PathBuf),
}

pub(crate) fn run(mut parser: Parser) -> Outcome {
    let (mut path, mut question, mut top) = (None, Question::Summary, None);
    while let Some(argument) = parser.next()? {
        let is_first = matches!(question, Question::Summary);
        match argument {
            Arg::Long("top") => top = Some(parser.value()?.parse()?),
            Arg::Long("path") if is_first => question = Question::Object(parser.value()?.string()?),
            Arg::Long("threads") if is_first => question = Question::Threads,
            Arg::Long("html") if is_first => question = Question::Page(parser.value()?.into()),
            Arg::Long("path" | "threads" | "html") => {
                Err(lexopt::Error::from("give only one of --path, --threads and --html"))?;
            }
            Arg::Value(file) if path.is_none() => path = Some(PathBuf::from(file)),
            _ => Err(argument.unexpected())?,
        }
    }
    let path = path.ok_or(lexopt::Error::from("which dump?"))?;
    let file = map(&path).map_err(about(&path))?;
    let mut meter = Meter { is_wanted: file.len() >= LARGE, shown: None };
    let analysis = Analysis::of(&file, &mut |stage, done| meter.show(stage, done));
    drop(meter);
    let analysis = analysis.map_err(about(&path))?;

    let (out, lines) = (&mut BufWriter::new(io::stdout().lock()), top.unwrap_or(10));
    match question {
        Question::Summary => analysis.print_summary(out, lines)?,
        Question::Threads => analysis.print_threads(out)?,
        Question::Object(name) => {
            let node = pick(&analysis, &name).ok_or(format!("the dump has no object {name}"))?;
            analysis.print_path(out, node)?;
            if !analysis.tree.edges(node).is_empty() {
                writeln!(out, "It owns:")?;
                analysis.print_tree(out, node, lines)?;
            }
        }
        Question::Page(to) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let text = analysis.page(&name, top.unwrap_or(30));
            output::write(&to, page::START, &text).map_err(about(&to))?;
        }
    }
    Ok(out.flush()?)
}

fn map(path: &Path) -> io::Result<Mmap> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("a dump must be an ordinary file"));
    }
    // SAFETY: the map is only read, and a dump is written once and never changed.
    unsafe { Mmap::map(&File::open(path)?) }
}

/// The object at an address, or the one of a class that retains most.
fn pick(analysis: &Analysis<'_>, name: &str) -> Option<Node> {
    let dump = &analysis.dump;
    match name.strip_prefix("0x") {
        Some(digits) => dump.find(u64::from_str_radix(digits, 16).ok()?),
        None => {
            let instances = dump.nodes().filter(|&node| dump.class_name(node) == name);
            instances.min_by_key(|&node| analysis.rank(node))
        }
    }
}

/// Shows progress: a line that is rewritten in a terminal, and a line for each stage elsewhere.
struct Meter {
    is_wanted: bool,
    shown: Option<(&'static str, u32)>,
}

/// Goes back to the start of a terminal's line, and clears it.
const ERASE: &str = "\r\x1b[K";

impl Meter {
    fn show(&mut self, stage: &'static str, done: f64) {
        let mut out = io::stderr();
        let percent = if out.is_terminal() { (done * 100.0) as u32 } else { 0 };
        if self.is_wanted && self.shown.replace((stage, percent)) != Some((stage, percent)) {
            _ = match percent {
                _ if !out.is_terminal() => writeln!(out, "{stage}…"),
                0 => write!(out, "{ERASE}{stage}…"),
                _ => write!(out, "{ERASE}{stage}… {percent}%"),
            };
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.shown.is_some() && io::stderr().is_terminal() {
            _ = write!(io::stderr(), "{ERASE}");
        }
    }
}
