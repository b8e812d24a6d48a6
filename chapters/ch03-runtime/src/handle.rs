//! Holding on to an object that may move.
//!
//! A handle names a [`Slot`] that the collector knows about. When the object moves, the collector
//! updates the slot, and the handle stays as it was.

use std::cell::UnsafeCell;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::metaspace::{Arena, MetaSlice};
use crate::{ClassRef, Meta, Ref, Result, Slot, Thread, Value, errors};

/// A slot in Metaspace, through which metadata refers to an object.
pub type Root = Meta<Slot>;

/// A reference to an object, or null, that survives safepoints. It is also JNI's `jobject`.
///
/// Two handles to one object need not be equal: ask [`Thread::same`]. Using a handle after its
/// scope has ended is a bug, but it yields a wrong object and never a dangling pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Handle(usize);

/// How long a [`Handle`] lasts. It is kept in the handle's two low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    /// Until the [scope](Thread::scope) ends, and only in one thread.
    Local,
    /// Until it is [deleted](Thread::delete).
    Global,
    /// Like `Global`, but it turns to null once nothing else refers to the object.
    Weak,
    /// As long as a class loader.
    Metadata,
}

impl Handle {
    /// Java's `null`.
    pub const NULL: Handle = Handle(0);

    /// Whether this is `null`. Of a weak handle, ask [`Thread::get`] instead.
    #[inline]
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The handle, unless it is `null`.
    #[inline]
    pub fn non_null(self) -> Option<Handle> {
        (!self.is_null()).then_some(self)
    }

    /// How long it lasts.
    #[inline]
    pub fn kind(self) -> HandleKind {
        use HandleKind::*;
        [Local, Global, Weak, Metadata][self.0 & 3]
    }

    fn of(root: Root, kind: HandleKind) -> Handle {
        Handle(root.bits() as usize | kind as usize)
    }

    #[inline]
    fn root(self) -> Option<Root> {
        let address = if self.kind() == HandleKind::Local { 0 } else { self.0 as u32 & !3 };
        // SAFETY: every handle that is not local was made from a root, by `Handle::of`.
        unsafe { Root::from_bits(address) }
    }

    /// For a local handle, its place in the thread's list. Null is out of range.
    #[inline]
    fn index(self) -> usize {
        (self.0 >> 2).wrapping_sub(1)
    }
}

impl From<Root> for Handle {
    fn from(root: Root) -> Handle {
        Handle::of(root, HandleKind::Metadata)
    }
}

impl From<Option<Ref<'_>>> for Handle {
    #[inline]
    fn from(object: Option<Ref<'_>>) -> Handle {
        object.map_or(Handle::NULL, Ref::handle)
    }
}

/// A growing set of slots that stay where they are.
pub struct RootTable {
    arena: Arc<Arena>,
    slots: Mutex<Slots>,
}

#[derive(Default)]
struct Slots {
    blocks: Vec<MetaSlice<Slot>>,
    free: Vec<Root>,
}

impl RootTable {
    const BLOCK: usize = 32;

    pub(crate) fn new(arena: Arc<Arena>) -> RootTable {
        RootTable { arena, slots: Mutex::default() }
    }

    /// Takes a slot and puts `object` in it.
    pub fn add(&self, object: Option<Ref<'_>>) -> Root {
        let mut slots = self.slots.lock();
        if slots.free.is_empty() {
            let block = self.arena.alloc_slice((0..Self::BLOCK).map(|_| Slot::default()));
            slots.free.extend(block.pointers().rev());
            slots.blocks.push(block);
        }
        let root = slots.free.pop().expect("a block was just added");
        root.put(object);
        root
    }

    /// Gives back a slot that was taken from this table.
    pub fn remove(&self, root: Root) {
        root.put(None);
        self.slots.lock().free.push(root);
    }

    /// Visits every slot. Those that are not taken hold null.
    pub fn for_each(&self, visit: &mut dyn FnMut(&Slot)) {
        self.slots.lock().blocks.iter().flat_map(|block| block.iter()).for_each(visit);
    }
}

/// One thread's local handles, oldest first.
#[derive(Default)]
pub(crate) struct Locals(UnsafeCell<Vec<Slot>>);

impl Locals {
    #[inline]
    pub(crate) fn with<R>(&self, action: impl FnOnce(&mut Vec<Slot>) -> R) -> R {
        // SAFETY: only the owning thread gets here, or the collector while that thread is stopped,
        // and no action that this crate passes comes back to the list.
        action(unsafe { &mut *self.0.get() })
    }
}

impl Ref<'_> {
    // ANCHOR: make
    /// Makes a local handle to this object.
    #[inline]
    pub fn handle(self) -> Handle {
        self.thread().locals.with(|locals| {
            locals.push(Slot::new(self));
            Handle(locals.len() << 2)
        })
    }
    // ANCHOR_END: make
}

impl Thread {
    // ANCHOR: get
    /// Where a handle's object is now, or `None` if it is null.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<Ref<'_>> {
        match handle.root() {
            Some(root) if handle.kind() == HandleKind::Weak => root.get(self).map(Ref::keep_alive),
            Some(root) => root.get(self),
            None => self.locals.with(|locals| locals.get(handle.index())?.get(self)),
        }
    }
    // ANCHOR_END: get

    /// Like [`Thread::get`], for a handle that is known not to be null.
    #[inline]
    #[track_caller]
    pub fn object(&self, handle: Handle) -> Ref<'_> {
        self.get(handle).expect("the handle is not null")
    }

    /// Returns the handle, or throws `NullPointerException`.
    #[inline]
    pub fn non_null(&mut self, handle: Handle) -> Result<Handle> {
        match self.get(handle) {
            Some(_) => Ok(handle),
            None => Err(self.throw_plain(errors::NULL_POINTER)),
        }
    }

    /// Java's `==`.
    pub fn same(&self, a: Handle, b: Handle) -> bool {
        self.get(a) == self.get(b)
    }

    /// The class of an object that is not null.
    #[inline]
    #[track_caller]
    pub fn class_of(&self, object: Handle) -> ClassRef {
        self.object(object).class()
    }

    /// Java's `instanceof`.
    pub fn is_instance(&self, object: Handle, class: ClassRef) -> bool {
        self.get(object).is_some_and(|object| object.class().is_subtype_of(class))
    }

    /// Makes another handle of the given kind to the same object. Null stays null.
    pub fn duplicate(&self, handle: Handle, kind: HandleKind) -> Handle {
        let Some(object) = self.get(handle) else { return Handle::NULL };
        let table = match kind {
            HandleKind::Local => return object.handle(),
            HandleKind::Global => &self.vm.global_handles,
            HandleKind::Weak => &self.vm.weak_handles,
            HandleKind::Metadata => &self.vm.boot_loader.roots,
        };
        Handle::of(table.add(Some(object)), kind)
    }

    /// Makes a handle that any thread may use, and that lasts until it is deleted.
    pub fn global(&self, handle: Handle) -> Handle {
        self.duplicate(handle, HandleKind::Global)
    }

    /// Lets go of a handle early. One that belongs to metadata is left alone.
    pub fn delete(&self, handle: Handle) {
        match (handle.kind(), handle.root()) {
            (HandleKind::Global, Some(root)) => self.vm.global_handles.remove(root),
            (HandleKind::Weak, Some(root)) => self.vm.weak_handles.remove(root),
            (HandleKind::Local, _) => self.locals.with(|locals| {
                locals.get(handle.index()).inspect(|slot| slot.put(None));
                // A loop in C that deletes what it makes must not grow the list for ever.
                while locals.pop_if(|last| last.load().is_none()).is_some() {}
            }),
            _ => {}
        }
    }

    /// The number of local handles, for [`Thread::release_locals`].
    #[inline]
    pub fn local_count(&self) -> usize {
        self.locals.with(|locals| locals.len())
    }

    /// Ends the life of all but the first `count` local handles.
    #[inline]
    pub fn release_locals(&self, count: usize) {
        self.locals.with(|locals| locals.truncate(count));
    }

    // ANCHOR: scope
    /// Runs `body`, then releases the local handles that it made.
    #[inline]
    pub fn scope<R>(&mut self, body: impl FnOnce(&mut Thread) -> R) -> R {
        let count = self.local_count();
        let result = body(self);
        self.release_locals(count);
        result
    }
    // ANCHOR_END: scope

    /// Like [`Thread::scope`], but the handle that `body` returns lives on.
    pub fn scope_keeping(
        &mut self,
        body: impl FnOnce(&mut Thread) -> Result<Handle>,
    ) -> Result<Handle> {
        let count = self.local_count();
        let result = body(self).map(|handle| self.get(handle));
        self.release_locals(count);
        result.map(Handle::from)
    }

    /// Copies a value into a root of `class`'s loader, if it is an object that is not null.
    pub fn root(&self, class: ClassRef, value: impl Into<Value>) -> Option<Root> {
        let Value::Object(handle) = value.into() else { return None };
        self.get(handle).map(|object| class.loader.roots.add(Some(object)))
    }
}
