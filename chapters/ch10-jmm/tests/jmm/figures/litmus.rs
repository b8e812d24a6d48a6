//! Runs that the explorer has found, move by move.
//!
//! The explorer tells of moves and not of states. So we keep the memory and the buffers here, and
//! check that each of its loads read what we would show.

use std::collections::BTreeMap;

use book_trace::{Trace, Value, json};
use ch10_jmm::litmus::{CLASSICS, Kind, Model, Op, Test};

/// The moves by which the explorer reaches an outcome: which thread, and what it did.
fn moves(test: &Test, model: Model, outcome: &str) -> Vec<(usize, String)> {
    let text = test.explore(model).unwrap().to_string();
    let run = text.lines().skip_while(|line| *line != outcome).skip(1);
    let run = run.take_while(|line| line.starts_with(' '));
    let moves =
        Vec::from_iter(run.map(|it| (usize::from(it.starts_with("     ")), it.trim().into())));
    assert!(!moves.is_empty(), "{outcome} cannot happen");
    moves
}

/// Two threads of loads and stores, part of the way through a run.
struct Machine<'t> {
    test: &'t Test,
    model: Model,
    values: BTreeMap<usize, i32>,
    lines: [usize; 2],
    buffers: [Vec<(usize, i32)>; 2],
}

impl<'t> Machine<'t> {
    fn new(test: &'t Test, model: Model) -> Self {
        let is_shared = |&it: &usize| !matches!(test.variables[it].1, Kind::Local(_));
        let values = (0..test.variables.len()).filter(is_shared).map(|it| (it, 0)).collect();
        Machine { test, model, values, lines: [0; 2], buffers: Default::default() }
    }

    fn name(&self, variable: usize) -> &'t str {
        &self.test.variables[variable].0
    }

    /// Makes a move. Returns its sentence, and the variables that its value came from and went to.
    fn make(&mut self, thread: usize, what: &str) -> (String, Value) {
        let who = format!("Thread {}", thread + 1);
        if let Some(name) = what.strip_suffix(" reaches memory") {
            let at = self.buffers[thread].iter().position(|it| self.name(it.0) == name).unwrap();
            let (variable, value) = self.buffers[thread].remove(at);
            self.values.insert(variable, value);
            let how = if at > 0 { "overtakes the older store, and reaches" } else { "reaches" };
            let text =
                format!("{who}'s `{name} = {value}` {how} memory, where any thread can see it.");
            return (text, json!({ "thread": thread, "kind": "drain", "from": name, "to": name }));
        }
        self.lines[thread] += 1;
        match self.test.threads[thread][self.lines[thread] - 1] {
            Op::Load(local, from) => {
                let (name, value) = (self.name(from), self.values[&from]);
                assert_eq!(what, format!("read {name}: {value}"));
                self.values.insert(local, value);
                let mut text = format!("{who} reads `{name}` from memory, and gets {value}.");
                if let Some((_, newer)) = self.buffers[1 - thread].iter().find(|it| it.0 == from) {
                    text +=
                        &format!(" The {newer} is in the other thread's buffer, out of its sight.");
                }
                (
                    text,
                    json!({ "thread": thread, "kind": "load", "from": name, "to": self.name(local) }),
                )
            }
            Op::Store(to, local, constant) => {
                let (name, value) =
                    (self.name(to), local.map_or(0, |it| self.values[&it]) + constant);
                assert_eq!(what, format!("{name} = {value}"));
                let mut text = format!("{who} stores {value} in `{name}`.");
                let is_volatile = self.test.variables[to].1 == Kind::Volatile;
                let is_buffered = self.model != Model::Sequential && !is_volatile;
                if is_buffered {
                    self.buffers[thread].push((to, value));
                    text += " The store waits in its buffer, and the thread goes on.";
                } else if self.values.insert(to, value) == Some(value) {
                    text += " That was there already: it has added to a value that is out of date.";
                } else if is_volatile {
                    text += " It may not go on until the store is in memory.";
                }
                let (kind, from) =
                    (if is_buffered { "buffer" } else { "store" }, local.map(|it| self.name(it)));
                (text, json!({ "thread": thread, "kind": kind, "from": from, "to": name }))
            }
            other => panic!("the figure cannot show {other:?}"),
        }
    }

    fn draw(&self, deed: Value) -> Value {
        let cell = |(index, (name, kind)): (usize, &(String, Kind))| {
            let owner = if let Kind::Local(thread) = kind { Some(thread) } else { None };
            let (value, is_volatile) = (self.values.get(&index), *kind == Kind::Volatile);
            json!({ "name": name, "value": value, "owner": owner, "volatile": is_volatile })
        };
        let buffer =
            |it: &Vec<(usize, i32)>| Vec::from_iter(it.iter().map(|it| (self.name(it.0), it.1)));
        json!({
            "cells": Vec::from_iter(self.test.variables.iter().enumerate().map(cell)),
            "buffers": self.buffers.each_ref().map(buffer),
            "lines": self.lines,
            "deed": deed,
        })
    }
}

/// One run of a test: its volatile variables, its outcome, and the words before it and after.
type Run = (&'static [&'static str], &'static str, [&'static str; 2]);

fn record(name: &str, model: Model, runs: &[Run]) -> Trace {
    let (_, source) = CLASSICS.iter().find(|it| it.0 == name).unwrap();
    let code =
        |it: &'static str| Vec::from_iter(it.lines().filter_map(|it| it.strip_prefix("    ")));
    let threads = Vec::from_iter(source.split("\nthread\n").skip(1).map(code));
    let mut trace =
        Trace::new(json!({ "threads": threads, "buffered": model != Model::Sequential }));
    for &(volatile, outcome, [opening, moral]) in runs {
        let test = Test::classic(name).unwrap().with_volatile(volatile.iter().copied()).unwrap();
        let (mut machine, moves) = (Machine::new(&test, model), moves(&test, model, outcome));
        trace.step(opening, machine.draw(Value::Null));
        for (index, (thread, what)) in moves.iter().enumerate() {
            let (mut text, deed) = machine.make(*thread, what);
            if index + 1 == moves.len() {
                text += &format!(" The outcome is `{outcome}`. {moral}");
            }
            trace.step(text, machine.draw(deed));
        }
    }
    trace
}

pub fn lost_update() -> Trace {
    let lucky = [
        "Two threads each add one to `count`. First, a run in which they take turns.",
        "All is well.",
    ];
    let unlucky = [
        "The same code from the start. This time both threads will load before either stores.",
        "An increment is lost.",
    ];
    record("lost-update", Model::Sequential, &[(&[], "count=2", lucky), (&[], "count=1", unlucky)])
}

pub fn store_buffering() -> Trace {
    let test = Test::classic("store-buffering").unwrap();
    let volatile = test.clone().with_volatile(["x", "y"]).unwrap();
    for (test, model) in [(test, Model::Sequential), (volatile, Model::StoreBuffers)] {
        assert!(!test.explore(model).unwrap().names().contains(&"a=0 b=0".into()));
    }
    let plain =
        ["Each thread now has a buffer between itself and memory.", "No shuffle gives that."];
    let volatile = [
        "The same code from the start, with `x` and `y` volatile.",
        "Other runs give one zero, but none gives two.",
    ];
    let runs: [Run; 2] = [(&[], "a=0 b=0", plain), (&["x", "y"], "a=1 b=1", volatile)];
    record("store-buffering", Model::StoreBuffers, &runs)
}

pub fn message_passing() -> Trace {
    let words = [
        "On this machine, stores may leave a buffer in any order.",
        "The reader saw the flag, and missed the message.",
    ];
    record("message-passing", Model::Reordered, &[(&[], "a=1 b=0", words)])
}
