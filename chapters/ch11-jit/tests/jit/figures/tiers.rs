//! The career of `Taxi.fare`, from the compilers' events and the method's profile.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use book_trace::{Trace, Value, json};
use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::Frame;
use ch04_interpreter::form::Op;
use ch11_jit::events::{Compilation, Deoptimized, Outcome};
use ch11_jit::ir::Trap;
use ch11_jit::profile::Dossier;
use ch11_jit::source::Source;

use super::{Taxi, with_taxi};

/// The stops of the usual ride, and of one that takes the method's other branch.
const SHORT: i32 = 2;
const LONG: i32 = 12;

/// The tier of the method's latest code, the number of its versions, and how often one has left.
static TIER: AtomicU8 = AtomicU8::new(0);
static VERSIONS: AtomicU32 = AtomicU32::new(0);
static DEPARTURES: AtomicU32 = AtomicU32::new(0);

fn listen(event: &dyn Event) {
    let event = event as &dyn Any;
    if let Some(Compilation { method, tier, outcome: Outcome::Installed(_), .. }) =
        event.downcast_ref()
        && method.name() == "fare"
    {
        TIER.store(*tier, Relaxed);
        VERSIONS.fetch_add(1, Relaxed);
    }
    if let Some(Deoptimized { method, trap, .. }) = event.downcast_ref() {
        assert_eq!((method.name(), *trap), ("fare", Trap::Unreached));
        DEPARTURES.fetch_add(1, Relaxed);
    }
}

/// By line, how often the profile has seen the method entered or a branch lead there.
fn counts(method: MethodRef) -> BTreeMap<u16, u32> {
    let Some(profile) = Dossier::of(&method).profile() else { return BTreeMap::new() };
    let source = Source::of(method).unwrap();
    let line = |step| Frame { method, bci: source.step(step).origin.bci }.line().unwrap();
    let mut counts = BTreeMap::from([(line(0), profile.count(0))]);
    for (index, step) in (0..).zip(&source.form.steps) {
        if let Op::Branch { target, .. } = step.op {
            let row = profile.row(source.word_of(index)).unwrap();
            *counts.entry(line(index + 1)).or_default() += row.first.load(Relaxed);
            *counts.entry(line(target)).or_default() += row.second.load(Relaxed);
        }
    }
    counts
}

struct Career {
    taxi: Taxi,
    trace: Trace,
    /// The lines that had never run when the latest tier 4 code was made.
    unreached: Vec<u16>,
}

impl Career {
    /// Goes on calling until the method has new code, which must be of this tier.
    fn until_compiled(&mut self, t: &mut Thread, stops: i32, tier: u8) -> Result<()> {
        let versions = VERSIONS.load(Relaxed);
        self.taxi.ride(t, stops, |_| VERSIONS.load(Relaxed) > versions)?;
        assert_eq!(TIER.load(Relaxed), tier);
        let never = counts(self.taxi.fare).into_iter().filter(|it| tier == 4 && it.1 == 0);
        self.unreached = never.map(|it| it.0).collect();
        Ok(())
    }

    /// Makes a thousand more calls, and says whether the profile noticed.
    fn go_on(&mut self, t: &mut Thread, stops: i32) -> Result<bool> {
        let (before, last) = (counts(self.taxi.fare), self.taxi.calls + 1000);
        self.taxi.ride(t, stops, |calls| calls == last)?;
        Ok(counts(self.taxi.fare) != before)
    }

    /// Adds a step, whose sentence begins with the number of calls. `edge` is how it got here.
    fn step(&mut self, stops: i32, edge: Option<&str>, text: &str) {
        let state = json!({
            "call": format!("fare({stops})"),
            "calls": self.taxi.calls,
            "tier": if edge == Some("leave") { 3 } else { TIER.load(Relaxed) },
            "edge": edge,
            "departures": DEPARTURES.load(Relaxed),
            "counts": counts(self.taxi.fare),
            "unreached": self.unreached,
        });
        self.trace.step(text, state);
    }
}

/// The method's lines, with their numbers.
fn listing() -> Value {
    let text = std::fs::read_to_string(jdk_samples::root().join("jdk-samples/ch11/Taxi.java"));
    let lines = (1..).zip(text.as_ref().unwrap().lines()).skip_while(|it| !it.1.contains("ANCHOR"));
    let lines = lines.skip(1).take_while(|it| !it.1.contains("ANCHOR"));
    lines.map(|(number, line)| json!([number, line[4..].replace("    ", "  ")])).collect()
}

fn career(t: &mut Thread, taxi: Taxi) -> Result<Trace> {
    let mut it = Career { taxi, trace: Trace::new(listing()), unreached: Vec::new() };
    it.taxi.ride(t, SHORT, |_| true)?;
    assert_eq!(TIER.load(Relaxed), 0);
    let text = "The first call is interpreted. All that the VM notes is a count of calls, and one \
                of rounds of the loop.";
    it.step(SHORT, None, text);

    it.until_compiled(t, SHORT, 3)?;
    let text = format!(
        "At call {} a counter runs out. The thread stops for some microseconds, and makes template \
         code that has a counter at every branch.",
        it.taxi.calls
    );
    it.step(SHORT, Some("templates"), &text);

    assert!(it.go_on(t, SHORT)? && TIER.load(Relaxed) == 3);
    let text = "Tier 3 fills in the profile. Nobody has asked for a long ride, so one line's count \
                stays at zero.";
    it.step(SHORT, None, text);

    it.until_compiled(t, SHORT, 4)?;
    assert_eq!(it.unreached.len(), 1);
    let text = format!(
        "At call {} the method is hot enough for the optimiser. That bets on the profile, and does \
         not compile the line that has never run. In its place is a way out.",
        it.taxi.calls
    );
    it.step(SHORT, Some("optimise"), &text);

    assert!(!it.go_on(t, SHORT)?);
    let text = "A thousand calls later, the counts have not moved. Optimised code keeps no notes.";
    it.step(SHORT, None, text);

    it.taxi.ride(t, LONG, |_| true)?;
    assert_eq!(DEPARTURES.load(Relaxed), 1);
    let text = "A long ride, and the bet is lost. The code takes its way out, and tier 3 finishes the \
                call and counts the line. The caller gets the right answer, only later.";
    it.step(LONG, Some("leave"), text);

    it.until_compiled(t, LONG, 4)?;
    let departures = DEPARTURES.load(Relaxed);
    assert!(it.unreached.is_empty());
    let text = format!(
        "When that has happened {departures} times, the method is optimised again, from a profile \
         that has seen both branches. The old code is made not entrant."
    );
    it.step(LONG, Some("optimise"), &text);

    assert!(!it.go_on(t, LONG)? && DEPARTURES.load(Relaxed) == departures);
    it.step(LONG, None, "A thousand more long rides, and none of them leaves tier 4.");
    Ok(it.trace)
}

pub fn record() -> Trace {
    with_taxi(ch11_jit::vm().sink(listen), career)
}
