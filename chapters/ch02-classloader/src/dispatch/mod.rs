//! Which method does a call reach?
//!
//! The specification answers in two steps, each a search of the hierarchy. *Resolution*
//! (`lookup.rs`) finds the method that the caller named. *Selection* finds the one that the
//! receiver's class runs in its place, and we do that ahead of time for every method, into a
//! vtable (`vtable.rs`) and itables (`itable.rs`). All are pure functions of loaded classes.

mod itable;
mod lookup;
mod vtable;

use ch01_classfile::Access;

pub use itable::{Itable, Itables, itables};
pub use lookup::{find_field, find_interface_method, find_method, maximally_specific};
pub use vtable::{Slot, Vtable, interface_slot, vtable};

use crate::{LoadedClass, Member};

/// What happens when a call reaches a table entry (JVMS 5.4.6, 6.5).
// ANCHOR: outcome
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The entry's method runs.
    Run,
    /// `AbstractMethodError`: nothing implements the method.
    Abstract,
    /// `IncompatibleClassChangeError`: several default methods are equally specific. The entry
    /// holds one of them; [`maximally_specific`] lists them all.
    Conflict,
    /// `IllegalAccessError`: the implementation is not public. Only itables have these.
    NotPublic,
}
// ANCHOR_END: outcome

/// An override between classes of different loaders, which must therefore agree about the
/// descriptor. Pass these to [`constrain_overrides`](crate::constrain_overrides).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override<M> {
    /// The method that is selected.
    pub method: M,
    /// The method that it stands in for.
    pub overridden: M,
}

/// Whether a method takes part in overriding: it is not static, private or an initialiser.
pub fn is_virtual(method: &impl Member) -> bool {
    !method.access().intersects(Access::STATIC | Access::PRIVATE) && !method.name().starts_with('<')
}

fn outcome_of(method: &impl Member) -> Outcome {
    if method.access().contains(Access::ABSTRACT) { Outcome::Abstract } else { Outcome::Run }
}

/// The nearest method of `class` or a superclass that implements an interface's method.
fn implementation<C: LoadedClass>(class: &C, wanted: &C::Method) -> Option<C::Method> {
    let (name, descriptor) = (wanted.name(), wanted.descriptor());
    class.ancestry().find_map(|c| c.declared_method(name, descriptor).filter(is_virtual))
}

/// Chooses among the superinterfaces' methods, when no class declares `wanted` (JVMS 5.4.6).
// ANCHOR: select_default
fn select_default<C: LoadedClass>(interfaces: &[C], wanted: &C::Method) -> (C::Method, Outcome) {
    let candidates = maximally_specific(interfaces, wanted.name(), wanted.descriptor());
    let mut defaults = candidates.iter().filter(|method| outcome_of(*method) == Outcome::Run);
    match (defaults.next(), defaults.next()) {
        (Some(only), None) => (only.clone(), Outcome::Run),
        (Some(first), Some(_)) => (first.clone(), Outcome::Conflict),
        (None, _) => (candidates.first().unwrap_or(wanted).clone(), Outcome::Abstract),
    }
}
// ANCHOR_END: select_default

fn note_override<C: LoadedClass>(
    overrides: &mut Vec<Override<C::Method>>,
    method: &C::Method,
    overridden: &C::Method,
) {
    if method.class().loader() != overridden.class().loader() {
        overrides.push(Override { method: method.clone(), overridden: overridden.clone() });
    }
}
