//! Evacuation: copying the living out of part of the heap, which is then free all at once.
//!
//! Unlike Cheney's algorithm, it has two places to copy to, and may find both full. An object for
//! which there is no room is forwarded to itself, and stays.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use ch03_runtime::heap::{ARRAY_HEADER_SIZE, MarkWord};
use ch03_runtime::{Oop, Slot};

use crate::ages::Ages;
use crate::bitmap::{BLOCK, Bitmap};
use crate::cards::CardScanner;
use crate::compact::pieces;
use crate::gang::{Gang, NEVER, Shelves, Tasks, Worklist};
use crate::mark::needs_scanning;
use crate::plan::Occasion;
use crate::trace::{Tracer, follow};

/// The size of the buffers that each thread copies into, for the same reason as a TLAB.
const BUFFER: usize = 16 << 10;
/// How many objects a thread has on their way from memory at once.
const BATCH: usize = 32;
/// An array of numbers that is larger than this is copied last, by all the threads, in such pieces.
const PIECE: usize = 256 << 10;

/// Where a survivor can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// To a survivor space, one collection older.
    Young,
    /// To the old generation.
    Old,
}

/// The heap, as one evacuation sees it.
///
/// # Safety
/// The runs that it gives must be unused, and outside the part being collected.
pub unsafe trait Evacuation: Sync {
    /// Whether an object is in the part being collected.
    fn is_collected(&self, object: Oop) -> bool;
    /// Where an object of this age belongs.
    fn destination(&self, object: Oop, age: u32) -> Generation;
    /// Finds from `least` to `wanted` bytes to copy into.
    fn claim(&self, generation: Generation, least: usize, wanted: usize) -> Option<Range<usize>>;
    /// Takes back the end of such a run.
    ///
    /// # Safety
    /// Nothing may be using it.
    unsafe fn give_back(&self, generation: Generation, rest: Range<usize>);
    /// Hears of each copy that is old. `contended` is as for [`Bitmap::insert`].
    fn promoted(&self, copy: Oop, contended: bool);
    /// Hears of each copy, and of its new age.
    fn copied(&self, _copy: Oop, _generation: Generation, _age: u32) {}
    /// Hears of each slot that has been followed, so that the next collection can find it again.
    fn remember(&self, slot: &Slot, target: Oop);
    /// Hears that something refers to an object that is not being collected.
    fn reached(&self, _object: Oop) {}
}

/// What came of an evacuation.
#[derive(Default)]
pub struct Outcome {
    /// The bytes that stayed young.
    pub ages: Ages,
    /// The bytes that were copied to the old generation.
    pub promoted: usize,
    /// The objects for which there was no room, each with its mark word.
    pub stuck: Vec<(Oop, MarkWord)>,
    /// The bytes that have yet to be copied, each piece with the address that it goes to.
    pieces: Vec<(Range<usize>, usize)>,
}

/// Copies out the objects that the roots, and the `old` objects on the `dirty` cards, can reach.
///
/// # Safety
/// `old` must hold only whole objects, and every slot outside the collected part that leads into
/// it must be a root or on a dirty card.
pub unsafe fn evacuate(
    occasion: &Occasion<'_>,
    heap: &impl Evacuation,
    (old, dirty): (&Bitmap, &[Range<usize>]),
    gang: &Gang,
) -> Outcome {
    let (mut trace, shelves, dirty) =
        (occasion.partial_trace(), Shelves::new(gang), Tasks::new(dirty));
    let results = gang.run(occasion.world, |index, world| {
        let (mut fork, mut evacuator) =
            (trace.fork(), Evacuator::new(heap, shelves.worker(index, NEVER)));
        // ANCHOR: roots
        if let Some(world) = world {
            fork.roots(world, &mut evacuator);
        }
        let mut scanner = CardScanner::new(old);
        for run in dirty.iter() {
            // SAFETY: the caller's promise.
            unsafe { scanner.scan(run.clone(), |_, slot| evacuator.follow_soon(slot)) };
        }
        fork.drain(&mut evacuator);
        // ANCHOR_END: roots
        (fork, evacuator.retire())
    });

    let mut last = Evacuator::new(heap, shelves.worker(0, NEVER));
    for (fork, outcome) in results {
        trace.join(fork);
        last.outcome.promoted += outcome.promoted;
        last.outcome.stuck.extend(outcome.stuck);
        last.outcome.pieces.extend(outcome.pieces);
        (0..16).for_each(|age| last.outcome.ages.0[age] += outcome.ages.0[age]);
    }
    trace.finish(occasion.world, &mut last);
    let outcome = last.retire();
    // SAFETY: the originals are still there, and the room is their copies'.
    gang.share(&outcome.pieces, |(from, to)| unsafe {
        ptr::copy_nonoverlapping(from.start as *const u8, *to as *mut u8, from.len())
    });
    // SAFETY: these objects have not moved.
    outcome.stuck.iter().for_each(|(object, mark)| unsafe { object.mark() }.store(mark.0, Relaxed));
    outcome
}

/// One thread's share of an evacuation.
struct Evacuator<'a, H> {
    heap: &'a H,
    grey: Worklist<'a>,
    /// Slots whose objects have been sent for. Each is in an object that will not move again.
    waiting: Vec<*const Slot>,
    /// What is left of its buffer in each generation.
    buffers: [Range<usize>; 2],
    /// The blocks that lie wholly in its old buffer. No other thread sets their bits in a bitmap.
    own_blocks: Range<usize>,
    /// Whether each generation has turned down even a small request.
    is_full: [bool; 2],
    outcome: Outcome,
}

impl<'a, H: Evacuation> Evacuator<'a, H> {
    fn new(heap: &'a H, grey: Worklist<'a>) -> Self {
        Evacuator {
            heap,
            grey,
            waiting: Vec::with_capacity(BATCH),
            buffers: [0..0, 0..0],
            own_blocks: 0..0,
            is_full: [false; 2],
            outcome: Outcome::default(),
        }
    }

    fn retire(mut self) -> Outcome {
        self.replace_buffer(Generation::Young, 0..0);
        self.replace_buffer(Generation::Old, 0..0);
        self.outcome
    }

    fn replace_buffer(&mut self, generation: Generation, new: Range<usize>) {
        if generation == Generation::Old {
            self.own_blocks = new.start.next_multiple_of(BLOCK)..new.end - new.end % BLOCK;
        }
        let rest = std::mem::replace(&mut self.buffers[generation as usize], new);
        if !rest.is_empty() {
            // SAFETY: it was ours, and we have not used it.
            unsafe { self.heap.give_back(generation, rest) };
        }
    }

    /// Finds room at the start of the buffer. It is ours only once the buffer has been advanced.
    #[inline(always)]
    fn room(&mut self, generation: Generation, size: usize) -> Option<(Generation, usize)> {
        if self.buffers[generation as usize].len() < size {
            self.refill(generation, size)?;
        }
        Some((generation, self.buffers[generation as usize].start))
    }

    #[cold]
    fn refill(&mut self, generation: Generation, size: usize) -> Option<()> {
        if self.is_full[generation as usize] {
            return None;
        }
        self.replace_buffer(generation, 0..0);
        let run = self.heap.claim(generation, size, size.max(BUFFER));
        self.is_full[generation as usize] = run.is_none() && size < BUFFER / 16;
        run.map(|run| self.replace_buffer(generation, run))
    }

    /// Follows the slots that are waiting.
    #[inline(never)]
    fn catch_up(&mut self) {
        for index in 0..self.waiting.len() {
            // SAFETY: the slot's object has not moved.
            follow(self, unsafe { &*self.waiting[index] });
        }
        self.waiting.clear();
    }

    /// Copies an object that was not forwarded when its mark word was `mark`.
    #[inline(always)]
    unsafe fn copy(&mut self, object: Oop, mark: MarkWord) -> Oop {
        // SAFETY: the caller promises an object, and the heap promises that the room is unused.
        unsafe {
            // ANCHOR: copy
            let (size, preferred) = (object.size(), self.heap.destination(object, mark.age()));
            let room = self.room(preferred, size).or_else(|| self.room(Generation::Old, size));
            let copy = room.and_then(|(_, address)| Oop::at(address)).unwrap_or(object);
            let now =
                if size > PIECE && !needs_scanning(object) { ARRAY_HEADER_SIZE } else { size };
            if let Some((generation, address)) = room {
                copy_bytes(object.address() as *const u8, address as *mut u8, now);
                let aged = if generation == Generation::Young { mark.older() } else { mark };
                copy.mark().store(aged.0, Relaxed);
            }
            // ANCHOR_END: copy

            // ANCHOR: race
            // Two threads may have copied it at once. The first to leave its address wins.
            let forwarding = MarkWord::forwarding_to(copy).0;
            if !self.grey.is_contended() {
                object.mark().store(forwarding, Relaxed);
            } else if let Err(won) =
                object.mark().compare_exchange(mark.0, forwarding, AcqRel, Acquire)
            {
                return MarkWord(won).forwarded().unwrap_unchecked();
            }
            // ANCHOR_END: race

            match room {
                Some((generation, _)) => self.account(copy, size, generation, mark.older().age()),
                None => self.outcome.stuck.push((object, mark)),
            }
            if needs_scanning(copy) {
                self.grey.push(copy);
            } else if now < size && copy != object {
                self.put_off(object, copy, now..size);
            }
            copy
        }
    }

    /// Leaves part of an array to be copied when the trace is over. The trace has no use for it.
    #[cold]
    fn put_off(&mut self, object: Oop, copy: Oop, part: Range<usize>) {
        for piece in pieces(&[part], PIECE) {
            let from = object.address() + piece.start..object.address() + piece.end;
            self.outcome.pieces.push((from, copy.address() + piece.start));
        }
    }

    #[inline(always)]
    fn account(&mut self, copy: Oop, size: usize, generation: Generation, age: u32) {
        self.buffers[generation as usize].start += size;
        match generation {
            Generation::Young => self.outcome.ages.0[age as usize % 16] += size,
            Generation::Old => {
                self.outcome.promoted += size;
                let is_own = self.own_blocks.contains(&copy.address());
                self.heap.promoted(copy, self.grey.is_contended() && !is_own);
            }
        }
        self.heap.copied(copy, generation, age);
    }
}

/// Copies an object. Most are so small that a call to `memcpy` would cost more than the copying.
#[inline(always)]
unsafe fn copy_bytes(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: the caller promises `size` bytes at each, and no object has fewer than 16.
    unsafe {
        if size > 64 {
            return ptr::copy_nonoverlapping(from, to, size);
        }
        // The pieces may overlap, and then some bytes are copied twice.
        let last = size - 16;
        for offset in [0, last.min(16), last.min(32), last] {
            ptr::copy_nonoverlapping(from.add(offset), to.add(offset), 16);
        }
    }
}

// SAFETY: a copy has its header and slots before its address is published, and is never moved again.
unsafe impl<H: Evacuation> Tracer for Evacuator<'_, H> {
    #[inline(always)]
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        if !self.heap.is_collected(object) {
            self.heap.reached(object);
            return object;
        }
        // SAFETY: the caller promises an object.
        unsafe {
            let mark = MarkWord(object.mark().load(Acquire));
            match mark.forwarded() {
                Some(copy) => copy,
                None => self.copy(object, mark),
            }
        }
    }

    #[inline(always)]
    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        if !self.heap.is_collected(object) {
            self.heap.reached(object);
            return Some(object);
        }
        // SAFETY: the caller promises an object.
        MarkWord(unsafe { object.mark() }.load(Acquire)).forwarded()
    }

    #[inline(always)]
    // ANCHOR: soon
    unsafe fn follow_soon(&mut self, slot: &Slot) {
        let Some(object) = slot.load() else { return };
        if !self.heap.is_collected(object) {
            self.heap.reached(object);
            return self.heap.remember(slot, object);
        }
        // SAFETY: a prefetch is only a hint, and every x86-64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(object.address() as *const i8) };
        self.waiting.push(slot);
        if self.waiting.len() == BATCH {
            self.catch_up();
        }
    }
    // ANCHOR_END: soon

    #[inline(always)]
    fn next_grey(&mut self) -> Option<Oop> {
        if self.grey.is_empty() {
            self.catch_up();
        }
        self.grey.pop()
    }

    #[inline(always)]
    fn followed(&mut self, slot: &Slot, target: Oop) {
        self.heap.remember(slot, target);
    }
}
