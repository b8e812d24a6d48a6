//! A tour of the shop's four logs, which `book/src/ch09/logs/record.sh` records.

use std::ops::Range;

use book_trace::{Trace, Value, json};
use ch09_collectors::lab::{self, Pause};

const NAMES: [&str; 4] = ["Serial", "Parallel", "CMS", "G1"];

struct Run {
    index: usize,
    pauses: Vec<Pause>,
    /// The name and the milliseconds of each piece of concurrent work.
    phases: Vec<(String, Range<f64>)>,
}

/// Reads a line such as `[0.600s][info][gc] GC(9) Concurrent Mark 258.733ms`.
fn phase(line: &str) -> Option<(String, Range<f64>)> {
    let (prefix, rest) = line.split_once(") Concurrent ")?;
    let phase = Pause::parse(&format!("{prefix} Pause {rest}"))?;
    Some((phase.title.to_lowercase(), span(&phase)))
}

fn span(pause: &Pause) -> Range<f64> {
    pause.end - pause.millis..pause.end
}

fn rounded(span: &Range<f64>) -> [f64; 2] {
    [span.start, span.end].map(|millis| (millis * 10.0).round() / 10.0)
}

/// A time as a sentence gives it.
fn ms(millis: f64) -> String {
    format!("{millis:.*} ms", usize::from(millis < 10.0))
}

fn longest<'p>(pauses: impl IntoIterator<Item = &'p Pause>) -> &'p Pause {
    pauses.into_iter().max_by(|a, b| a.millis.total_cmp(&b.millis)).expect("there is such a pause")
}

impl Run {
    fn read(index: usize) -> Run {
        let file = format!("book/src/ch09/logs/shop-{}.log", NAMES[index].to_lowercase());
        let log = std::fs::read_to_string(jdk_samples::root().join(file)).unwrap();
        Run { index, pauses: lab::pauses(&log), phases: log.lines().filter_map(phase).collect() }
    }

    fn of<'r>(&'r self, kind: &'r str) -> impl Iterator<Item = &'r Pause> {
        self.pauses.iter().filter(move |pause| pause.is(kind))
    }

    fn end(&self) -> f64 {
        self.pauses.last().unwrap().end
    }

    fn draw(&self) -> Value {
        let pause = |pause: &Pause| {
            let kinds = [("Full", "full"), ("Young (Mixed)", "mixed"), ("Young", "young")];
            let kind = kinds.iter().find(|it| pause.is(it.0)).map_or("cycle", |it| it.1);
            json!([rounded(&span(pause)), kind])
        };
        let paused = self.pauses.iter().map(|pause| pause.millis).sum();
        json!({
            "name": NAMES[self.index],
            "totals": ([longest(&self.pauses).millis, paused, self.end()].map(f64::round)),
            "pauses": Vec::from_iter(self.pauses.iter().map(pause)),
            "phases": Vec::from_iter(self.phases.iter().map(|(name, span)| json!([rounded(span), name]))),
        })
    }

    /// A state that magnifies some milliseconds of this run, with a margin.
    fn zoom(&self, Range { start, end }: Range<f64>, margin: f64) -> Value {
        let window = (start - margin).max(0.0)..end + margin;
        json!({ "run": self.index, "window": rounded(&window) })
    }
}

fn stopping(trace: &mut Trace, serial: &Run, parallel: &Run) {
    let mut young = Vec::from_iter(serial.of("Young"));
    young.sort_by(|a, b| a.millis.total_cmp(&b.millis));
    let typical = young[young.len() / 2];
    let text = format!(
        "Each bar is a pause, as tall as it was long, and the strip below magnifies the marked \
         stretch. Serial stops the program for {} young collections, typically of {}.",
        young.len(),
        ms(typical.millis)
    );
    trace.step(text, serial.zoom(span(typical), 10.0 * typical.millis));

    let full = longest(serial.of("Full"));
    let text = format!(
        "Then the old generation fills, and the whole catalogue is marked and compacted in one pause \
         of {}. That is {:.0} typical pauses, and every request waits for it.",
        ms(full.millis),
        full.millis / typical.millis
    );
    trace.step(text, serial.zoom(span(full), full.millis / 2.0));

    let full = longest(parallel.of("Full"));
    let text = format!(
        "Parallel shares each pause among threads, but the shape is the same. Its longest is {}, \
         and grows with the live data just as Serial's does.",
        ms(full.millis)
    );
    trace.step(text, parallel.zoom(span(full), full.millis / 2.0));
}

fn cms(trace: &mut Trace, run: &Run) {
    let (_, sweep) = run.phases.iter().find(|it| it.0 == "sweep").expect("a cycle finished");
    let last = |kind| run.of(kind).filter(|it| it.end < sweep.end).last().unwrap();
    let (initial, remark) = (last("Initial Mark"), last("Remark"));
    let text = format!(
        "CMS marks and sweeps on a thread of its own. This cycle lasts {}, and the program runs \
         through it, stopping for young collections as usual.",
        ms(sweep.end - initial.end)
    );
    trace.step(text, run.zoom(initial.end..sweep.end, (sweep.end - initial.end) / 10.0));
    let text = format!(
        "The cycle's own pauses are an initial mark of {} and this remark of {}, which scans again \
         what the program changed meanwhile.",
        ms(initial.millis),
        ms(remark.millis)
    );
    trace.step(text, run.zoom(span(remark), 20.0_f64.max(remark.millis)));
}

fn g1(trace: &mut Trace, run: &Run) {
    let is_mixed = |it: &&Pause| it.is("Young (Mixed)");
    let mixed = run.pauses.iter().skip_while(|it| !is_mixed(it)).take_while(is_mixed);
    let mixed = Vec::from_iter(mixed);
    let (first, last) = (mixed.first().expect("there is a mixed pause"), mixed[mixed.len() - 1]);
    let (_, cycle) = run.phases.iter().rfind(|it| it.1.end <= first.end).unwrap();
    let text = format!(
        "G1 marks concurrently too, here for {}. The cycle has no sweep. What it leaves is a list of \
         old regions that are worth emptying.",
        ms(cycle.end - cycle.start)
    );
    trace.step(text, run.zoom(cycle.start..last.end, (cycle.end - cycle.start) / 10.0));
    let text = format!(
        "Then it compacts in instalments. Each mixed pause takes some of those regions. There are {} \
         here, and the longest is {}.",
        mixed.len(),
        ms(longest(mixed.iter().copied()).millis)
    );
    trace.step(text, run.zoom(span(first).start..last.end, 20.0));
}

pub fn record() -> Trace {
    let runs = [0, 1, 2, 3].map(Run::read);
    let mut trace = Trace::new(runs.iter().map(Run::draw).collect());
    stopping(&mut trace, &runs[0], &runs[1]);
    cms(&mut trace, &runs[2]);
    g1(&mut trace, &runs[3]);

    let worst = |runs: &[Run]| longest(runs.iter().flat_map(|run| &run.pauses)).millis;
    let (stopping, concurrent) = runs.split_at(2);
    assert!(worst(concurrent) < worst(stopping), "the last sentence is no longer true");
    let text = format!(
        "Working concurrently has cut the longest pause from {} to {}. The price is in the length of \
         the run: CMS takes {:.1} times as long as Serial, and G1 {:.1} times.",
        ms(worst(stopping)),
        ms(worst(concurrent)),
        runs[2].end() / runs[0].end(),
        runs[3].end() / runs[0].end()
    );
    trace.step(text, Value::Null);
    trace
}
