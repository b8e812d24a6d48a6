//! The heap as regions of one size, any of which can be anything.
//!
//! To evacuate one old region and not the rest, we must find the references into it. Its
//! *remembered set* lists the cards that may hold them. Such sets are costly, so only the regions
//! that may soon be evacuated are *tracked*.
//!
//! Invariant: an old slot that leads into another region, if that is young or tracked, is on a
//! dirty card or on a card in that region's set.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use ch03_runtime::heap::{self, CARD_SIZE, dirty_card, dirty_cards};
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::bitmap::Bitmaps;
use ch08_gc_algorithms::space::{self, Space};
use ch08_gc_algorithms::{cards, refuse};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use crate::G1_HEAP_REGION_SIZE;

// ANCHOR: role
/// What a region is being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Eden,
    Survivor,
    Old,
    /// It begins one object that is too large to be worth copying.
    Humongous,
    /// It holds more of the humongous object before it.
    Continued,
    Free,
}
// ANCHOR_END: role

/// The region is being evacuated.
pub(super) const COLLECTED: u8 = 8;
/// Its remembered set is being kept up.
pub(super) const TRACKED: u8 = 16;
/// It is humongous, and this pause has not yet found a reference to it.
pub(super) const UNREACHED: u8 = 32;

/// A region's role and flags. They share a byte, since the hottest loops ask for both.
#[derive(Clone, Copy)]
pub(super) struct State(u8);

impl State {
    #[inline(always)]
    pub(super) fn role(self) -> Role {
        use Role::*;
        [Eden, Survivor, Old, Humongous, Continued, Free, Free, Free][usize::from(self.0 % 8)]
    }

    #[inline(always)]
    pub(super) fn is_young(self) -> bool {
        self.0 % 8 <= Role::Survivor as u8
    }

    #[inline(always)]
    pub(super) fn is_old(self) -> bool {
        (Role::Old as u8..=Role::Continued as u8).contains(&(self.0 % 8))
    }

    #[inline(always)]
    pub(super) fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

pub(super) struct Region {
    pub(super) space: Space,
    /// The bytes that the last marking found alive.
    pub(super) live: AtomicUsize,
    /// Its remembered set: the numbers of some cards.
    remembered: Mutex<FxHashSet<u32>>,
}

pub(super) struct Regions {
    pub(super) bitmaps: Bitmaps,
    pub(super) size: usize,
    range: Range<usize>,
    all: Box<[Region]>,
    states: Box<[AtomicU8]>,
    stock: Mutex<Stock>,
}

struct Stock {
    free: BTreeSet<usize>,
    /// For Eden, the survivors and the old, the region being filled and the number taken so far.
    open: [(Option<usize>, usize); 3],
}

impl std::ops::Index<usize> for Regions {
    type Output = Region;

    fn index(&self, index: usize) -> &Region {
        &self.all[index]
    }
}

impl Regions {
    pub(super) fn new(max: usize) -> io::Result<Regions> {
        let size = match G1_HEAP_REGION_SIZE.get() {
            0 => (1 << (max / 2048).max(1).ilog2()).clamp(1 << 20, 32 << 20),
            size if size.is_power_of_two() && (1 << 20..=32 << 20).contains(&size) => size,
            _ => return refuse("G1HeapRegionSize must be a power of two from 1m to 32m"),
        };
        if max / size < 4 {
            return refuse("The heap (-Xmx) is too small: G1 needs at least four regions");
        }
        let range = heap::reserve(max / size * size)?;
        space::advise(&range);
        let region = |start| {
            let (live, remembered) = Default::default();
            Region { space: Space::new(start..start + size), live, remembered }
        };
        let all: Box<[_]> = range.clone().step_by(size).map(region).collect();
        let stock = Stock { free: (0..all.len()).collect(), open: Default::default() };
        let states = all.iter().map(|_| AtomicU8::new(Role::Free as u8)).collect();
        Ok(Regions {
            bitmaps: Bitmaps::new(range.end)?,
            size,
            range,
            all,
            states,
            stock: Mutex::new(stock),
        })
    }

    pub(super) fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn free_count(&self) -> usize {
        self.stock.lock().free.len()
    }

    #[inline(always)]
    pub(super) fn index_of(&self, address: usize) -> usize {
        (address - self.range.start) >> self.size.trailing_zeros()
    }

    #[inline(always)]
    pub(super) fn state(&self, index: usize) -> State {
        State(self.states[index].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn state_of(&self, object: Oop) -> State {
        self.state(self.index_of(object.address()))
    }

    pub(super) fn set_flag(&self, index: usize, flag: u8, on: bool) {
        if on {
            self.states[index].fetch_or(flag, Relaxed)
        } else {
            self.states[index].fetch_and(!flag, Relaxed)
        };
    }

    /// The regions whose state passes a test, in order.
    pub(super) fn which(&self, test: impl Fn(State) -> bool) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(move |&index| test(self.state(index)))
    }

    /// The parts of those regions that are in use.
    pub(super) fn used(&self, test: impl Fn(State) -> bool) -> impl Iterator<Item = Range<usize>> {
        self.which(test).map(|index| self[index].space.used())
    }

    /// A letter for each region. A candidate for evacuation shows the tenths of it that are alive.
    pub(super) fn map(&self) -> String {
        let letter = |index| match self.state(index) {
            state if state.role() == Role::Old && state.has(TRACKED) => {
                b'0' + (self[index].live.load(Relaxed) * 10 / self.size) as u8
            }
            state => b"ESOHh."[state.role() as usize],
        };
        (0..self.count()).map(letter).map(char::from).collect()
    }

    /// The object that a humongous region begins.
    pub(super) fn humongous_object(&self, index: usize) -> Oop {
        Oop::at(self[index].space.range().start).expect("the heap does not start at zero")
    }

    /// Tries `take` on the open region of a role, and then on a new one if fewer than `limit` have
    /// been opened.
    pub(super) fn fill(
        &self,
        (role, limit): (Role, usize),
        take: impl Fn(&Space) -> Option<Range<usize>>,
    ) -> Option<Range<usize>> {
        let Stock { free, open } = &mut *self.stock.lock();
        let (current, opened) = &mut open[role as usize];
        current.and_then(|index| take(&self[index].space)).or_else(|| {
            let index = (*opened < limit).then(|| free.pop_first())??;
            (*current, *opened) = (Some(index), *opened + 1);
            self.assign(index, role, self[index].space.range().start);
            take(&self[index].space)
        })
    }

    /// Finds free regions side by side for one humongous object, zeroed.
    pub(super) fn allocate_humongous(&self, size: usize) -> Option<Range<usize>> {
        let (mut stock, count) = (self.stock.lock(), size.div_ceil(self.size));
        let free: Vec<usize> = stock.free.iter().copied().collect();
        let first = free.windows(count).find(|run| run[count - 1] - run[0] == count - 1)?[0];
        let start = self[first].space.range().start;
        for index in first..first + count {
            stock.free.remove(&index);
            let space = &self[index].space;
            self.assign(
                index,
                if index == first { Role::Humongous } else { Role::Continued },
                space.range().start,
            );
            let part = self.size.min(start + size - space.range().start);
            space.allocate(part, part);
        }
        self.set_flag(first, TRACKED, true);
        Some(start..start + size)
    }

    /// Gives a role to a region that is not in the stock, and whose objects end at `top`.
    pub(super) fn assign(&self, index: usize, role: Role, top: usize) {
        self.states[index].store(role as u8, Relaxed);
        self[index].live.store(self.size, Relaxed);
        *self[index].remembered.lock() = FxHashSet::default();
        // SAFETY: the region is the caller's alone, and has nothing above `top`.
        unsafe { self[index].space.reset(top, self.size) };
        if role == Role::Old {
            cards::take_dirty(self[index].space.range(), &mut Vec::new());
        }
    }

    /// Frees a region, and the rest of its object if it is humongous.
    ///
    /// # Safety
    /// The world must be stopped, and nothing in it alive.
    pub(super) unsafe fn release(&self, first: usize) {
        let mut stock = self.stock.lock();
        let rest =
            (first + 1..self.count()).take_while(|&it| self.state(it).role() == Role::Continued);
        for index in std::iter::once(first).chain(rest) {
            let Range { start, end } = self[index].space.range();
            let with_bits = match self.state(index).role() {
                Role::Old => start..end,
                Role::Humongous => start..start + 1,
                _ => start..start,
            };
            self.bitmaps.starts().clear_within(with_bits.clone());
            self.bitmaps.marks().clear_within(with_bits);
            self.assign(index, Role::Free, start);
            stock.free.insert(index);
            stock.open.iter_mut().for_each(|(open, _)| _ = open.take_if(|open| *open == index));
        }
    }

    /// Starts counting the regions of these roles anew, and fills no further the ones that are open.
    pub(super) fn close(&self, roles: &[Role]) {
        roles.iter().for_each(|&role| self.stock.lock().open[role as usize] = (None, 0));
    }

    /// How many regions have been opened for a role since it was [closed](Regions::close).
    pub(super) fn opened(&self, role: Role) -> usize {
        self.stock.lock().open[role as usize].1
    }

    /// The old region that promotions are going into.
    pub(super) fn open_old(&self) -> Option<usize> {
        self.stock.lock().open[Role::Old as usize].0
    }

    /// Lists the free regions anew, after their roles have been changed wholesale.
    pub(super) fn restock(&self) {
        let free = self.which(|state| state.role() == Role::Free).collect();
        *self.stock.lock() = Stock { free, open: Default::default() };
    }

    /// Gets the pages for `bytes` of the free regions that will be taken next.
    pub(super) fn prepare(&self, bytes: usize) {
        let next: Vec<_> =
            self.stock.lock().free.iter().take(bytes.div_ceil(self.size)).copied().collect();
        next.into_iter().for_each(|index| self[index].space.prepare(self.size));
    }

    /// Gives back the pages of the free regions that a heap of `capacity` bytes would not use.
    pub(super) fn shrink_to(&self, capacity: usize) {
        let stock = self.stock.lock();
        let spare = (capacity / self.size).saturating_sub(self.count() - stock.free.len());
        // SAFETY: the regions are free, and we hold the stock.
        stock.free.iter().skip(spare).for_each(|&index| unsafe { self[index].space.clear(0) });
    }

    /// Keeps the invariant for a slot that has just been looked at.
    #[inline(always)]
    // ANCHOR: remember
    pub(super) fn remember(&self, slot: &Slot, target: Oop) {
        let (address, there) = (std::ptr::from_ref(slot).addr(), self.state_of(target));
        if (there.is_young() || there.has(TRACKED)) && self.range.contains(&address) {
            let (from, to) = (self.index_of(address), self.index_of(target.address()));
            if from == to || !self.state(from).is_old() {
                return;
            }
            if there.is_young() {
                dirty_card(slot);
            } else {
                self[to].remembered.lock().insert((address / CARD_SIZE) as u32);
            }
        }
    }
    // ANCHOR_END: remember

    pub(super) fn remembered_cards(&self, index: usize) -> usize {
        self[index].remembered.lock().len()
    }

    /// Empties a region's remembered set into the card table, for this pause to scan.
    pub(super) fn recall(&self, index: usize) {
        for card in std::mem::take(&mut *self[index].remembered.lock()) {
            dirty_cards(card as usize * CARD_SIZE..(card as usize + 1) * CARD_SIZE);
        }
    }

    /// Stops keeping a region's remembered set.
    pub(super) fn untrack(&self, index: usize) {
        self.set_flag(index, TRACKED, false);
        *self[index].remembered.lock() = FxHashSet::default();
    }
}
