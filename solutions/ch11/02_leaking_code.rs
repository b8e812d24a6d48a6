//! Solution: a ledger of the places at which compiled code keeps leaving.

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
        // SOLUTION
        match event.outcome {
            Outcome::Installed(_) => self.in_use.insert(event.id, (event.method, Vec::new())),
            Outcome::MadeNotEntrant | Outcome::Skipped(_) => self.in_use.remove(&event.id),
        };
        // STARTER
        // let outcome: &Outcome = &event.outcome;
        // todo!("note that compilation {} was {outcome:?}", event.id)
        // END
    }

    fn left(&mut self, event: &Deoptimized) {
        // SOLUTION
        let Some((compiled, leaks)) = self.in_use.get_mut(&event.id) else { return };
        let (culprit, bci) = (event.method, event.bci);
        match leaks.iter_mut().find(|it| (it.culprit, it.bci) == (culprit, bci)) {
            Some(leak) => leak.times += 1,
            None => leaks.push(Leak { compiled: *compiled, culprit, bci, times: 1 }),
        }
        // STARTER
        // todo!("count {event}")
        // END
    }

    /// The leaks in the code that is in use, the worst first.
    pub fn leaks(&self) -> Vec<Leak> {
        // SOLUTION
        let mut leaks: Vec<Leak> = self.in_use.values().flat_map(|it| &it.1).copied().collect();
        leaks.sort_by_key(|leak| std::cmp::Reverse(leak.times));
        leaks
        // STARTER
        // todo!("list the leaks of {} compilations", self.in_use.len())
        // END
    }
}

#[path = "../../exercises/ch11/tests/02_leaking_code.rs"]
mod tests;
