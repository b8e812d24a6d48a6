//! Keeping something for each variable in the heap, outside the heap.
//!
//! Objects move, so an address is no key. We file each object under its identity hash, and tell
//! apart those that share one by a weak handle, which also shows when the object has died.

use ch03_runtime::HandleKind;
use ch03_runtime::prelude::*;
use rustc_hash::FxHashMap;

/// A variable within an object: its offset. Numbers that are no offset are free for other uses.
pub(super) type Place = usize;

struct Entry<T> {
    object: Handle,
    places: FxHashMap<Place, T>,
}

/// A `T` for each place in each object.
#[derive(Default)]
pub(super) struct Shadow<T> {
    by_hash: FxHashMap<i32, Vec<Entry<T>>>,
    /// The size at which to look for the dead again.
    limit: usize,
}

impl<T: Default> Shadow<T> {
    /// The `T`, if there is one yet.
    pub(super) fn find(&self, object: Ref<'_>, place: Place) -> Option<&T> {
        let entries = self.by_hash.get(&(object.mark().hash() as i32))?;
        entries.iter().find(|it| object.thread().get(it.object) == Some(object))?.places.get(&place)
    }

    /// The `T`, which starts as its default.
    pub(super) fn at(&mut self, object: Ref<'_>, place: Place) -> &mut T {
        let t = object.thread();
        if self.by_hash.len() >= self.limit {
            self.forget_the_dead(t);
        }
        let entries = self.by_hash.entry(object.identity_hash()).or_default();
        let index = entries.iter().position(|it| t.get(it.object) == Some(object));
        let index = index.unwrap_or_else(|| {
            entries.push(Entry {
                object: lasting(object, HandleKind::Weak),
                places: FxHashMap::default(),
            });
            entries.len() - 1
        });
        entries[index].places.entry(place).or_default()
    }

    fn forget_the_dead(&mut self, t: &Thread) {
        self.by_hash.retain(|_, entries| {
            entries
                .extract_if(.., |it| t.get(it.object).is_none())
                .for_each(|it| t.delete(it.object));
            !entries.is_empty()
        });
        self.limit = (self.by_hash.len() * 2).max(1024);
    }
}

/// Makes a weak or a global handle, and leaves no local one behind.
pub(super) fn lasting(object: Ref<'_>, kind: HandleKind) -> Handle {
    let t = object.thread();
    let count = t.local_count();
    let handle = t.duplicate(object.handle(), kind);
    t.release_locals(count);
    handle
}
