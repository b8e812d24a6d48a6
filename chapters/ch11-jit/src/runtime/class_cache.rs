//! Interfaces have no fixed place in a class's tables, so a cast to one or a call through one
//! takes a search. Compiled code keeps the answers in a little hash table for each question.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ch03_runtime::Meta;
use ch03_runtime::prelude::*;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::source::Dispatch;

/// A class goes in the row `class * SCATTER >> SHIFT`.
pub(crate) const SCATTER: u32 = 0x9E37_79B1;
pub(crate) const SHIFT: u32 = 26;

/// The answers to one question. A row has a class in its low half, and the answer in its high.
#[repr(C)]
pub struct ClassCache {
    rows: [AtomicU64; 1 << (32 - SHIFT)],
    /// The question: is the class a subtype of this one?
    pub(crate) named: ClassRef,
    /// And if so, what does it run for this method?
    pub(crate) method: Option<MethodRef>,
}

impl ClassCache {
    /// Works out the answer for a class, which is zero for "no", and remembers it.
    pub(super) fn fill(&self, class: ClassRef) -> u32 {
        let answer = match self.method {
            Some(method) => {
                let call = Dispatch { method, named: self.named, slot: None };
                call.select(class).map_or(0, |method| method.bits())
            }
            None => class.is_subtype_of(self.named).into(),
        };
        let row = &self.rows[(class.bits().wrapping_mul(SCATTER) >> SHIFT) as usize];
        row.store(u64::from(answer) << 32 | u64::from(class.bits()), Relaxed);
        answer
    }
}

type Question = (ClassRef, Option<MethodRef>);

/// Every cache, by its question.
#[derive(Default)]
pub(crate) struct ClassCaches(Mutex<FxHashMap<Question, Meta<ClassCache>>>);

impl ClassCaches {
    pub(crate) fn get(&self, named: ClassRef, method: Option<MethodRef>) -> Meta<ClassCache> {
        let rows = std::array::from_fn(|_| AtomicU64::new(0));
        let make = || named.loader.arena.alloc(ClassCache { rows, named, method });
        *self.0.lock().entry((named, method)).or_insert_with(make)
    }

    /// Empties them all, since new classes may soon have the addresses of those that are dying.
    pub(crate) fn forget(&self, is_dead: impl Fn(ClassRef) -> bool) {
        let mut caches = self.0.lock();
        caches.retain(|_, cache| !is_dead(cache.named));
        caches.values().flat_map(|cache| &cache.rows).for_each(|row| row.store(0, Relaxed));
    }
}
