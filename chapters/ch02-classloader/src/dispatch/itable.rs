//! Itables: what `invokeinterface` runs.
//!
//! Unrelated classes implement the same interface, so its methods cannot have the same vtable
//! slots in all of them. Each class gets one small table for each interface instead.

use ch01_classfile::Access;

use super::{
    Outcome, Override, implementation, is_virtual, note_override, outcome_of, select_default,
};
use crate::{LoadedClass, Member};

/// How one class implements one interface.
#[derive(Clone, Debug)]
pub struct Itable<C: LoadedClass> {
    /// The interface.
    pub interface: C,
    /// For each method that the interface declares, by position, the selected method.
    /// Static and private methods have `None`.
    pub methods: Vec<Option<(C::Method, Outcome)>>,
}

/// All of a class's itables.
pub struct Itables<C: LoadedClass> {
    /// One for each superinterface, direct or not.
    pub tables: Vec<Itable<C>>,
    /// The implementations that cross between loaders.
    pub overrides: Vec<Override<C::Method>>,
}

/// Builds the itables of a class (JVMS 5.4.6). It needs no vtable. An interface has no use for any.
pub fn itables<C: LoadedClass>(class: &C) -> Itables<C> {
    let (interfaces, mut overrides) = (class.all_interfaces(), Vec::new());
    let mut entry = |wanted: C::Method| {
        let (method, outcome) = select(class, &interfaces, &wanted);
        if outcome == Outcome::Run {
            note_override::<C>(&mut overrides, &method, &wanted);
        }
        (method, outcome)
    };
    let table_for = |interface: &C| Itable {
        interface: interface.clone(),
        methods: interface.methods().map(|m| is_virtual(&m).then(|| entry(m))).collect(),
    };
    Itables { tables: interfaces.iter().map(table_for).collect(), overrides }
}

// ANCHOR: select
/// The method that runs when an interface's `wanted` is called on an instance of `class`.
fn select<C: LoadedClass>(class: &C, interfaces: &[C], wanted: &C::Method) -> (C::Method, Outcome) {
    match implementation(class, wanted) {
        Some(found) if !found.access().contains(Access::PUBLIC) => (found, Outcome::NotPublic),
        Some(found) => (found.clone(), outcome_of(&found)),
        None => select_default(interfaces, wanted),
    }
}
// ANCHOR_END: select
