//! What each suite runs, and with which flags.

use std::env;
use std::path::{Path, PathBuf};

use super::measure::PauseLog;
use crate::{Sample, jdk, sample, samples};

/// Programs that are run with the same flags, and averaged together.
pub(super) struct Table {
    pub(super) title: String,
    pub(super) rows: Vec<Row>,
    pub(super) flags: Vec<String>,
    /// The `java` to compare with.
    pub(super) hotspot: PathBuf,
    /// How that `java` logs its pauses, if they are to be measured.
    pub(super) pause_log: Option<PauseLog>,
    /// How many times more often than usual to run each program.
    pub(super) repeats: usize,
}

/// A program, and the answer that was recorded for its arguments, if there is one.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) program: Sample,
    pub(super) answer: Option<String>,
}

type Suite = fn() -> Result<Vec<Table>, String>;

pub(super) static SUITES: [(&str, Suite); 5] = [
    // A run this short is noisy, and cheap to repeat.
    ("startup", || Ok(vec![Table { repeats: 10, ..table("Start-up", [sample("Hello")], &[]) }])),
    ("interpreter", || Ok(vec![table("Interpreter", folder("bench/"), &["-Xint"])])),
    ("compiled", compiled),
    ("sync", || Ok(vec![table("Threads and locks", folder("bench-sync/"), &[])])),
    ("gc", collectors),
];

/// The heap for the collectors' benchmarks at their usual size, in MiB. It grows with them.
const HEAP: usize = 256;

fn folder(name: &str) -> impl Iterator<Item = Sample> {
    samples().into_iter().filter(move |sample| sample.name().starts_with(name))
}

fn table(title: &str, programs: impl IntoIterator<Item = Sample>, flags: &[&str]) -> Table {
    let row = |program: Sample| Row {
        name: program.name().rsplit('/').take(1).collect(),
        answer: Some(program.recorded()),
        program,
    };
    Table {
        title: [&[title], flags].concat().join(" "),
        rows: programs.into_iter().map(row).collect(),
        flags: flags.iter().map(|&flag| flag.into()).collect(),
        hotspot: jdk().java(),
        pause_log: None,
        repeats: 1,
    }
}

/// A short run shows how soon a compiler pays, and a long one how good its code is.
fn compiled() -> Result<Vec<Table>, String> {
    let mut long = table("Defaults", folder("bench/"), &["-Dscale=20"]);
    for row in &mut long.rows {
        (row.name, row.answer) = (format!("{} 20x", row.name), None);
    }
    Ok(vec![table("Defaults", folder("bench/"), &[]), long])
}

fn collectors() -> Result<Vec<Table>, String> {
    let modern = |name, flag| (name, flag, jdk().java(), PauseLog::Unified);
    let mut collectors = vec![
        modern("Serial", "-XX:+UseSerialGC"),
        modern("Parallel", "-XX:+UseParallelGC"),
        modern("G1", "-XX:+UseG1GC"),
    ];
    // HotSpot lost CMS in Java 14.
    match env::var_os("JDK8_HOME").map(|home| Path::new(&home).join("bin/java")) {
        Some(java) if !java.exists() => return Err(format!("JDK8_HOME: no {}", java.display())),
        Some(java) => collectors.push(("CMS", "-XX:+UseConcMarkSweepGC", java, PauseLog::Java8)),
        None => println!("CMS is skipped. To measure it, set JDK8_HOME to the folder of a JDK 8."),
    }

    let mut tables = Vec::new();
    for scale in [1, 10] {
        for (name, flag, hotspot, log) in &collectors {
            let [least, most] = ["-Xms", "-Xmx"].map(|flag| format!("{flag}{}m", HEAP * scale));
            let mut table = table("Collection", folder("bench-gc/"), &[flag, &least, &most]);
            for row in &mut table.rows {
                row.name = format!("{} {name} {scale}x", row.name);
                row.program.header.args = vec![scale.to_string()];
                row.answer.take_if(|_| scale != 1);
            }
            tables.push(Table { hotspot: hotspot.clone(), pause_log: Some(*log), ..table });
        }
    }
    Ok(tables)
}
