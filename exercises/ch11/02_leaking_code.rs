//! # Leaking code (measure, about 20 minutes)
//!
//! `-XX:+PrintCompilation` says that a method is at tier 4, and yet it is slow. Its code may be leaving on
//! every other call. Some departures cure themselves, because the method is compiled again. Others go on
//! for ever, and those are the ones that a programmer needs to hear about.
//!
//! Finish `Ledger`, which listens to the events in `chapters/ch11-jit/src/events.rs`. It lists each place
//! at which code that is *still in use* has left, and how often. Code that has been made not entrant is
//! forgotten.
//!
//! Before you run the tests, read the Java in them, and predict which departures will never be cured.
//!
//! - Read:  book/src/ch11/guards.md
//! - Tests: tests/02_leaking_code.rs
//! - Run:   cargo learn leaking_code
//! - Stuck: cargo learn hint leaking_code

use std::any::Any;
use std::collections::HashMap;

use ch03_runtime::MethodRef;
use ch03_runtime::event::Event;
use ch11_jit::events::{Compilation, Deoptimized, Outcome};

/// One place at which some code that is still in use has left.
#[derive(Clone, Copy)]
pub struct Leak {
    /// The method that was compiled.
    pub compiled: MethodRef,
    /// The method that the place is in, which may have been inlined.
    pub culprit: MethodRef,
    /// The place's offset in that method.
    pub bci: u16,
    /// How often this code has left there.
    pub times: usize,
}

/// Listens to a VM.
#[derive(Default)]
pub struct Ledger {
    /// For each compilation whose code is in use, by its number: its method, and its leaks.
    in_use: HashMap<u32, (MethodRef, Vec<Leak>)>,
}

impl Ledger {
    /// Hears of one event, of any kind.
    pub fn note(&mut self, event: &dyn Event) {
        let event: &dyn Any = event;
        if let Some(compilation) = event.downcast_ref() {
            self.compiled(compilation);
        } else if let Some(deoptimized) = event.downcast_ref() {
            self.left(deoptimized);
        }
    }

    fn compiled(&mut self, event: &Compilation) {
        let outcome: &Outcome = &event.outcome;
        todo!("note that compilation {} was {outcome:?}", event.id)
    }

    fn left(&mut self, event: &Deoptimized) {
        todo!("count {event}")
    }

    /// The leaks in the code that is in use, the worst first.
    pub fn leaks(&self) -> Vec<Leak> {
        todo!("list the leaks of {} compilations", self.in_use.len())
    }
}

#[path = "tests/02_leaking_code.rs"]
mod tests;
