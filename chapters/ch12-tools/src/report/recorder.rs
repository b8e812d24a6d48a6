//! The sink behind `--report` and `--trace`.
//!
//! It runs on whichever thread emits, perhaps with the world stopped. So it never touches the Java
//! heap, and while it holds its lock it waits for nothing but its own file.

use std::any::{Any, TypeId};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::Instant;

use ch03_runtime::event::{Event, Sink};
use ch03_runtime::{StartError, Thread, VmBuilder};
use ch04_interpreter::launcher::{Launch, Program};
use parking_lot::Mutex;

use super::repeats::Repeats;
use super::{Digest, Entry, Line, REPORT_FILE, TRACE_FILE, output, page};

/// How every trace begins.
const TRACE_START: &str = r#"{"time":0,"event":"start""#;
/// The trace is flushed by the first entry that comes this many microseconds after the last flush.
const FLUSH_EVERY: u64 = 100_000;

#[derive(Clone)]
struct Recorder {
    started: Instant,
    outputs: Arc<Mutex<Outputs>>,
}

#[derive(Default)]
struct Outputs {
    report: Option<(Digest, File)>,
    trace: Option<BufWriter<File>>,
    flushed: u64,
    repeats: Repeats,
}

/// Opens the files now, so that a bad name is found before the program has run for an hour.
pub(super) fn begin(vm: VmBuilder) -> Result<VmBuilder, StartError> {
    let (report, trace) = (REPORT_FILE.chosen(), TRACE_FILE.chosen());
    if report.is_none() && trace.is_none() {
        return Ok(vm);
    }
    if report == trace {
        return Err(StartError::Flags("The report and the trace cannot share a file".into()));
    }
    let open = |name: Option<String>, start| {
        let file = name.as_ref().map(|name| output::create(name.as_ref(), start)).transpose();
        let name = name.unwrap_or_default();
        file.map_err(|error| StartError::Flags(format!("Cannot write to '{name}': {error}")))
    };
    let mut outputs = Outputs {
        report: open(report, page::START)?.map(|file| (Digest::default(), file)),
        trace: open(trace, TRACE_START)?.map(|file| BufWriter::with_capacity(1 << 16, file)),
        ..Outputs::default()
    };
    outputs.add(Line { time: 0, entry: start(&vm) });
    let recorder = Recorder { started: Instant::now(), outputs: Arc::new(Mutex::new(outputs)) };
    vm.extensions.get_or_init(|| recorder.clone());
    Ok(vm.sink(recorder).on_exit(finish))
}

// ANCHOR: sink
impl Sink for Recorder {
    fn wants(&self, event: TypeId) -> bool {
        Entry::SOURCES.contains(&event)
    }

    fn accept(&self, event: &dyn Event) {
        let entry = match (event as &dyn Any).downcast_ref() {
            Some(deoptimized) => self.outputs.lock().repeats.note(deoptimized),
            None => Entry::of(event),
        };
        if let Some(entry) = entry {
            // The clock is read under the lock, so the times in a trace never go back.
            let mut outputs = self.outputs.lock();
            outputs.add(self.stamp(entry));
        }
    }
}
// ANCHOR_END: sink

fn start(vm: &VmBuilder) -> Entry {
    let program = match vm.extensions.get::<Launch>().and_then(|it| it.program.as_ref()) {
        Some(Program::Class(name) | Program::Module(name)) => name.display().to_string(),
        Some(Program::Jar(path) | Program::Source(path)) => path.display().to_string(),
        None => "no program".into(),
    };
    let flags = vm.options.arguments.iter().filter(|it| it.starts_with("-X")).cloned().collect();
    Entry::Start { program, flags }
}

// ANCHOR: finish
/// Writes the page. Other threads may still be running, and what they emit from now on is dropped.
fn finish(t: &mut Thread) {
    let recorder = t.vm.extensions.get::<Recorder>().expect("`begin` put it there");
    let usage = t.vm.collector.usage();
    let [used, committed, max] = [usage.used, usage.committed, usage.max].map(|it| it as u64);
    let mut outputs = std::mem::take(&mut *recorder.outputs.lock());
    let last = std::mem::take(&mut outputs.repeats).rest();
    for entry in last.chain([Entry::End { used, committed, max }]) {
        outputs.add(recorder.stamp(entry));
    }
    if let Some((digest, mut file)) = outputs.report
        && let Err(error) = file.write_all(digest.page().as_bytes())
    {
        warn("report", &REPORT_FILE.get(), &error);
    }
}
// ANCHOR_END: finish

impl Recorder {
    fn stamp(&self, entry: Entry) -> Line {
        Line { time: self.started.elapsed().as_micros() as u64, entry }
    }
}

impl Outputs {
    fn add(&mut self, line: Line) {
        if let Err(error) = self.write(&line) {
            warn("trace", &TRACE_FILE.get(), &error);
            self.trace = None;
        }
        if let Some((digest, _)) = &mut self.report {
            digest.add(line);
        }
    }

    fn write(&mut self, line: &Line) -> io::Result<()> {
        let Some(trace) = &mut self.trace else { return Ok(()) };
        serde_json::to_writer(&mut *trace, line)?;
        trace.write_all(b"\n")?;
        if line.time >= self.flushed + FLUSH_EVERY || matches!(line.entry, Entry::End { .. }) {
            self.flushed = line.time;
            trace.flush()?;
        }
        Ok(())
    }
}

/// A full disk is no reason to stop the program, or to change its exit code.
fn warn(what: &str, name: &str, error: &io::Error) {
    _ = writeln!(io::stderr(), "Siphon warning: The {what} in '{name}' is incomplete: {error}");
}
