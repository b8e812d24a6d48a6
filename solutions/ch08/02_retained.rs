//! Solution: how much memory would be freed if one object went?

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
        // SOLUTION
        if self.found.insert(object) {
            self.grey.push(object);
            // SAFETY: the caller promises an object.
            self.bytes += unsafe { object.size() };
        }
        object
        // STARTER
        // todo!("weigh {object:?}, and add it to the {} bytes so far", self.bytes)
        // END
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
    // SOLUTION
    everything - weigh(world, Scales { found: HashSet::from([suspect]), ..Scales::default() })
    // STARTER
    // todo!("find which of {everything} bytes depend on {suspect:?}")
    // END
}

#[path = "../../exercises/ch08/tests/02_retained.rs"]
mod tests;
