//! The run-time constant pool (JVMS 5.1): what each symbolic reference has turned out to mean.
//!
//! Most entries are never used, and an instruction that has resolved one remembers the answer
//! itself. So this is a small map rather than a table with a row for each constant.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::seam::Linkage;
use crate::{ClassRef, FieldRef, MethodRef, Root, Value};

/// The outcome of resolving one entry.
#[derive(Clone, Copy, Debug)]
pub enum Resolved {
    /// A class.
    Class(ClassRef),
    /// A field.
    Field(FieldRef),
    /// A method.
    Method(MethodRef),
    /// A call through a method handle, or one `invokedynamic` instruction.
    Linked(Linkage),
    /// A constant object.
    Object(Root),
    /// A constant number, or null.
    Plain(Value),
    /// This `LinkageError`. A reference that has failed once must fail for ever (JVMS 5.4.3).
    Failed(Root),
}

/// The resolved entries of one class. A key is an index in the class file's pool, except that
/// each `invokedynamic` instruction, being linked on its own, has a larger key of its own.
#[derive(Default)]
pub struct RuntimePool(Mutex<FxHashMap<u64, Resolved>>);

impl RuntimePool {
    // ANCHOR: pool
    /// What an entry means, if it has been resolved.
    pub fn get(&self, key: impl Into<u64>) -> Option<Resolved> {
        self.0.lock().get(&key.into()).copied()
    }

    /// Records what an entry means, unless another thread already has. Use what this returns.
    pub fn publish(&self, key: impl Into<u64>, resolved: Resolved) -> Resolved {
        *self.0.lock().entry(key.into()).or_insert(resolved)
    }
    // ANCHOR_END: pool
}
