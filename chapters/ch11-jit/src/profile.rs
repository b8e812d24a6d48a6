//! What we know of how a method behaves. Tier 3 code writes it down and tier 4 bets on it.
//!
//! Threads update these counts with no lock, and now and then lose one. Nothing that is read here
//! is trusted: compiled code checks every guess.

use std::mem::offset_of;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use ch01_classfile::BasicType;
use ch03_runtime::metaspace::MetaSlice;
use ch03_runtime::prelude::*;
use ch03_runtime::{Class, Meta};
use ch04_interpreter::form::{Op, Target};
use ch04_interpreter::threaded::routine::{Role, Word};
use parking_lot::Mutex;

use crate::ir::Trap;
use crate::source::Source;

// ANCHOR: row
/// The counts of one word. Their meaning depends on the word:
///
/// | | `first` | `second` |
/// |---|---|---|
/// | counter | how often it has run | how many more times before the policy is told |
/// | branch | not taken | taken |
/// | call, cast, store | objects of `classes[0]` | objects of `classes[1]` |
#[derive(Default)]
#[allow(missing_docs, reason = "see the table")]
pub struct Row {
    pub first: AtomicU32,
    pub second: AtomicU32,
    /// The objects of any other class.
    pub others: AtomicU32,
    /// The times that there was no object.
    pub nulls: AtomicU32,
    /// The first two classes that were seen.
    classes: [AtomicU32; 2],
}
// ANCHOR_END: row

impl Row {
    pub(crate) const FIRST_AT: i32 = offset_of!(Row, first) as i32;
    pub(crate) const SECOND_AT: i32 = offset_of!(Row, second) as i32;
    pub(crate) const OTHERS_AT: i32 = offset_of!(Row, others) as i32;
    pub(crate) const NULLS_AT: i32 = offset_of!(Row, nulls) as i32;
    pub(crate) const CLASSES_AT: i32 = offset_of!(Row, classes) as i32;

    /// How many objects a call or a cast has seen.
    pub fn objects(&self) -> u64 {
        [&self.first, &self.second, &self.others].map(|it| u64::from(it.load(Relaxed))).iter().sum()
    }

    /// The classes that it has seen, the commoner first, each with its share of all the objects.
    pub fn classes(&self) -> Vec<(ClassRef, f32)> {
        let share = |count: &AtomicU32| count.load(Relaxed) as f32 / self.objects().max(1) as f32;
        let seen = self.class_pointers().zip([&self.first, &self.second]);
        let mut seen: Vec<_> = seen.filter_map(|(class, it)| Some((class?, share(it)))).collect();
        seen.sort_by(|a, b| b.1.total_cmp(&a.1));
        seen
    }

    fn class_pointers(&self) -> impl Iterator<Item = Option<ClassRef>> {
        // SAFETY: these came from objects' headers, and `forget` hears of every unloading.
        self.classes.iter().map(|bits| unsafe { Meta::<Class>::from_bits(bits.load(Relaxed)) })
    }
}

/// The rows of one method. They lie in Metaspace, so that each has a 32-bit address.
pub struct Profile {
    /// The words that have a row, in order.
    words: Box<[u32]>,
    rows: MetaSlice<Row>,
}

impl Profile {
    fn new(source: &Source) -> Profile {
        let is_watched = |word: &Word| match (word.role, &source.step(word.step).op) {
            (Role::CallCounter | Role::LoopCounter, _) => true,
            (Role::Operands, _) => false,
            (_, Op::ArrayStore { ty, .. }) => *ty == BasicType::Reference,
            (_, op) => {
                matches!(
                    op,
                    Op::Branch { .. } | Op::Invoke(_) | Op::CheckCast(_) | Op::InstanceOf(_)
                )
            }
        };
        let watched = (0..).zip(&source.words).filter(|(_, word)| is_watched(word));
        let words: Box<[u32]> = watched.map(|(index, _)| index).collect();
        let rows =
            source.method.class.loader.arena.alloc_slice(words.iter().map(|_| Row::default()));
        Profile { words, rows }
    }

    /// The row of a word, if it has one.
    pub fn row(&self, word: usize) -> Option<Meta<Row>> {
        self.rows.at(self.words.binary_search(&(word as u32)).ok()?)
    }

    /// How often the counter at this word has run. Word zero counts calls.
    pub fn count(&self, word: usize) -> u32 {
        self.row(word).map_or(0, |row| row.first.load(Relaxed))
    }

    /// Forgets the classes that are about to be unloaded.
    pub(crate) fn forget(&self, is_dead: impl Fn(ClassRef) -> bool) {
        for row in self.rows.iter().filter(|row| row.class_pointers().flatten().any(&is_dead)) {
            let all = [&row.first, &row.second].into_iter().chain(&row.classes);
            all.for_each(|number| number.store(0, Relaxed));
        }
    }
}

/// All that the compilers keep about one method.
#[derive(Default)]
pub struct Dossier {
    /// The tier of its template code, or zero if it has none.
    pub tier: AtomicU8,
    /// The number of nodes in its graph, when it was last optimised by itself.
    pub nodes: AtomicU32,
    profile: OnceLock<Profile>,
    /// The guesses that have been wrong.
    traps: Mutex<Vec<(Target, Trap)>>,
}

impl Dossier {
    /// A method's dossier.
    pub fn of(method: &MethodRef) -> &Dossier {
        method.extensions.get_or_default()
    }

    /// Its profile, if it has been at tier 2 or 3.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.get()
    }

    pub(crate) fn start_profile(&self, source: &Source) -> &Profile {
        self.profile.get_or_init(|| Profile::new(source))
    }

    /// Whether compiled code has left by this kind of trap at this step.
    pub fn has_trapped(&self, step: Target, trap: Trap) -> bool {
        self.traps.lock().contains(&(step, trap))
    }

    /// The steps at which it has.
    pub(crate) fn trapped(&self, trap: Trap) -> Vec<Target> {
        self.traps.lock().iter().filter(|it| it.1 == trap).map(|it| it.0).collect()
    }

    pub(crate) fn note_trap(&self, step: Target, trap: Trap) {
        let mut traps = self.traps.lock();
        if !traps.contains(&(step, trap)) {
            traps.push((step, trap));
        }
    }
}
