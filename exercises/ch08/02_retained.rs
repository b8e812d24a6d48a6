//! # Retained size (build, about 20 minutes)
//!
//! A `HashMap` is 48 bytes, even when it is the reason that your server is out of memory. The number
//! that a heap analyser sorts by is an object's *retained size*: its own bytes, and those of all the
//! objects that would die with it.
//!
//! Finish the tracer's `keep`, and then `retained`. The tests run Java programs on the VM, and point your
//! tracer at the heap that they leave.
//!
//! - Read:  book/src/ch08/tracing.md
//! - Tests: tests/02_retained.rs
//! - Run:   cargo learn retained
//! - Stuck: cargo learn hint retained

use std::collections::HashSet;

use ch03_runtime::Oop;
use ch03_runtime::thread::World;
use ch08_gc_algorithms::SoftPolicy;
use ch08_gc_algorithms::trace::{Trace, Tracer};

/// A tracer that adds up the sizes of the objects that it finds.
#[derive(Default)]
pub struct Scales {
    found: HashSet<Oop>,
    grey: Vec<Oop>,
    bytes: usize,
}

// SAFETY: it moves nothing, and gives back only objects that it was given.
unsafe impl Tracer for Scales {
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        todo!("weigh {object:?}, and add it to the {} bytes so far", self.bytes)
    }

    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        self.found.get(&object).copied()
    }

    fn next_grey(&mut self) -> Option<Oop> {
        self.grey.pop()
    }
}

/// Shows `scales` all that is strongly reachable, and returns its total. It clears nothing.
fn weigh(world: &World<'_>, mut scales: Scales) -> usize {
    let mut trace = Trace::new(world.current(), SoftPolicy::ClearAll, false);
    trace.roots(world, &mut scales);
    trace.drain(&mut scales);
    scales.bytes
}

/// The bytes of `suspect`, and of every object that can be reached only by way of it.
pub fn retained(world: &World<'_>, suspect: Oop) -> usize {
    let everything = weigh(world, Scales::default());
    todo!("find which of {everything} bytes depend on {suspect:?}")
}

#[path = "tests/02_retained.rs"]
mod tests;
