//! Marking: finding the living without moving them.

use ch03_runtime::Oop;
use ch03_runtime::class::Shape;
use ch03_runtime::prelude::BasicType;
use ch03_runtime::thread::World;

use crate::bitmap::Bitmap;
use crate::gang::{Gang, NEVER, Shelves, Worklist};
use crate::trace::{Trace, Tracer};

/// A [`Tracer`] whose grey and black objects are the ones in a bitmap.
pub struct Marker<'a, F> {
    marks: &'a Bitmap,
    grey: Worklist<'a>,
    /// Whether an object is in the part of the heap being marked. Any other counts as alive.
    in_scope: F,
    contended: bool,
}

impl<'a, F: Fn(Oop) -> bool> Marker<'a, F> {
    /// Makes a marker. Say `concurrent` if the program's own threads may be marking too.
    pub fn new(marks: &'a Bitmap, grey: Worklist<'a>, in_scope: F, concurrent: bool) -> Self {
        Marker { marks, contended: concurrent || grey.is_contended(), grey, in_scope }
    }
}

/// Whether an object has anything to scan. An array of numbers can go straight to black.
///
/// # Safety
/// The object must be current.
#[inline(always)]
pub unsafe fn needs_scanning(object: Oop) -> bool {
    // SAFETY: the caller's promise.
    !matches!(unsafe { object.class() }.shape, Shape::Array(it) if it != BasicType::Reference)
}

// SAFETY: it moves nothing, and gives back only objects that it was given.
unsafe impl<F: Fn(Oop) -> bool> Tracer for Marker<'_, F> {
    #[inline(always)]
    // ANCHOR: keep
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        let is_new = (self.in_scope)(object) && self.marks.insert(object, self.contended);
        // SAFETY: the caller promises an object.
        if is_new && unsafe { needs_scanning(object) } {
            self.grey.push(object);
        }
        object
    }
    // ANCHOR_END: keep

    #[inline(always)]
    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        (!(self.in_scope)(object) || self.marks.contains(object)).then_some(object)
    }

    #[inline(always)]
    fn next_grey(&mut self) -> Option<Oop> {
        self.grey.pop()
    }
}

/// Makes `marks` the set of all living objects, with the world stopped.
pub fn mark_all(world: &World<'_>, mut trace: Trace, marks: &Bitmap, gang: &Gang) {
    marks.clear();
    let shelves = Shelves::new(gang);
    let marker = |index| Marker::new(marks, shelves.worker(index, NEVER), |_| true, false);
    trace.roots(world, &mut marker(0));
    let forks = gang.run((), |index, _| {
        let mut fork = trace.fork();
        fork.drain(&mut marker(index));
        fork
    });
    forks.into_iter().for_each(|fork| trace.join(fork));
    trace.finish(world, &mut marker(0));
}
