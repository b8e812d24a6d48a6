//! What the VM keeps of a tier 4 compilation, besides its code: enough to see Java's frames in a
//! native one, wherever the code may stop.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ch03_runtime::prelude::*;
use ch03_runtime::{Meta, Root};
use rustc_hash::FxHashMap;

use crate::ir::{Position, PositionId, Trap};

// ANCHOR: location
/// Where to find a value. A *word* is one of the frame's eight-byte places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    /// It is this one of the [`Tables::constants`].
    Number(u16),
    /// It is in the root whose address is that constant.
    Root(u16),
    /// Its bits are in this word.
    Word(u16),
    /// Its address is in this word.
    Address(u16),
    /// It is this one of the site's [`Removed`] objects.
    Removed(u16),
}
// ANCHOR_END: location

/// An object that was never allocated, and what it would hold by now.
pub(crate) struct Removed {
    pub(crate) class: ClassRef,
    pub(crate) length: i32,
    pub(crate) locks: u32,
    pub(crate) fields: Box<[(u32, BasicType, Location)]>,
}

/// A place where the code may stop, or leave.
pub(crate) struct Site {
    pub(crate) position: PositionId,
    pub(crate) trap: Trap,
    /// Whether any of its frames might catch an exception.
    pub(crate) is_covered: bool,
    /// Its part of [`Tables::values`].
    pub(crate) values: Range<u32>,
    /// Its part of [`Tables::removed`].
    pub(crate) removed: Range<u32>,
    /// Its part of [`Tables::references`].
    pub(crate) references: Range<u32>,
}

/// The sites of one compilation, and the lists that they share.
#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) sites: Vec<Site>,
    /// The offset after each call that may reach a safepoint, in order, and its site.
    pub(crate) returns: Vec<(u32, u32)>,
    pub(crate) positions: Vec<Position>,
    /// Slots of the interpreter's frames, counted from the outermost's first, and their contents.
    pub(crate) values: Vec<(u16, Location)>,
    pub(crate) removed: Vec<Removed>,
    /// Words that hold the addresses of live objects.
    pub(crate) references: Vec<u16>,
    pub(crate) constants: Vec<u64>,
    /// Where word zero is, from the frame pointer.
    pub(crate) words_at: isize,
}

/// One site's part of a list.
pub(crate) fn part<'a, T>(list: &'a [T], range: &Range<u32>) -> &'a [T] {
    &list[range.start as usize..range.end as usize]
}

impl Tables {
    /// The same tables, in no more memory than they need.
    pub(crate) fn trimmed(mut self) -> Tables {
        let mut kept = FxHashMap::default();
        let all = std::mem::take(&mut self.positions);
        for site in &mut self.sites {
            site.position = keep(site.position, &all, &mut self.positions, &mut kept);
        }
        self.positions.shrink_to_fit();
        self.sites.shrink_to_fit();
        self.values.shrink_to_fit();
        self.references.shrink_to_fit();
        self
    }

    /// A site's Java frames, innermost first.
    pub(crate) fn frames(&self, site: &Site) -> impl Iterator<Item = &Position> {
        let at = |id: PositionId| &self.positions[id.index()];
        std::iter::successors(Some(at(site.position)), move |inner| inner.caller.map(at))
    }
}

/// Copies a position and its callers, unless that has been done, and says where it went.
fn keep(
    id: PositionId,
    all: &[Position],
    copies: &mut Vec<Position>,
    kept: &mut FxHashMap<PositionId, PositionId>,
) -> PositionId {
    if !kept.contains_key(&id) {
        let caller = all[id.index()].caller.map(|caller| keep(caller, all, copies, kept));
        kept.insert(id, PositionId::at(copies.len()));
        copies.push(Position { caller, ..all[id.index()] });
    }
    kept[&id]
}

/// What a compilation relies on.
#[derive(Default)]
pub(crate) struct Needs {
    /// Methods that nothing may override.
    pub(crate) leaves: Vec<MethodRef>,
    /// The loaders that could be unloaded, and whose classes it mentions.
    pub(crate) loaders: Vec<LoaderRef>,
    /// The roots that were made for its constants, and the loaders that hold them.
    pub(crate) roots: Vec<(LoaderRef, Root)>,
}

/// Some tier 4 code: a method's, or that of one loop in it.
pub(crate) struct Compiled {
    /// Its number in the log.
    pub(crate) id: u32,
    pub(crate) method: MethodRef,
    /// The counter whose place it takes.
    pub(crate) word: usize,
    /// If that is a loop's, the offset at which the loop starts.
    pub(crate) loop_bci: Option<u16>,
    /// Its addresses, starting with its door.
    pub(crate) code: Range<usize>,
    pub(crate) tables: Tables,
    pub(crate) needs: Needs,
    /// Zero while its assumptions hold. The code looks here whenever it comes back from a call.
    pub(crate) broken: Meta<AtomicU32>,
    /// For a loop, the counter of the loop around it, or else the method's.
    pub(crate) outer_word: usize,
    /// How much its wrong guesses have cost.
    pub(crate) regret: AtomicU32,
    /// How often it has reached the end of its loop.
    pub(crate) departures: AtomicU32,
}

impl Compiled {
    /// The site of the call that returns to `address`.
    pub(crate) fn site_at(&self, address: usize) -> Option<&Site> {
        let offset = (address - self.code.start - super::stubs::DOOR) as u32;
        let index = self.tables.returns.binary_search_by_key(&offset, |it| it.0).ok()?;
        self.tables.sites.get(self.tables.returns[index].1 as usize)
    }

    /// Makes every frame of it leave as soon as it runs again.
    pub(crate) fn break_assumptions(&self) {
        // The code compares this with the pending exception, and no object has this address.
        self.broken.store(1, Relaxed);
    }
}
