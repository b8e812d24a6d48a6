//! The vtable: for each method that `invokevirtual` can name, the one that this class runs.
//!
//! Invariant: a class's table begins with its superclass's slots, in the same order. So the slot
//! found once, in the class that the caller named, is right for every receiver.

use ch01_classfile::Access;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Outcome, Override, implementation, is_virtual, note_override, outcome_of, select_default,
};
use crate::error::dotted;
use crate::{ErrorKind, LinkageError, LoadedClass, Member};

/// One entry of a vtable.
// ANCHOR: slot
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot<M> {
    /// The selected method.
    pub method: M,
    /// Whether calling it works.
    pub outcome: Outcome,
    /// Whether a public or protected method has ever held this slot. If so, any subclass can
    /// override it; if not, only one in the run-time package of `method`.
    pub open: bool,
}
// ANCHOR_END: slot

/// A class's vtable, and what the host should note about its methods.
#[derive(Clone, Debug)]
pub struct Vtable<M> {
    /// The table.
    pub slots: Vec<Slot<M>>,
    /// The slot of each declared method, by position. A method has none if it is not virtual, is
    /// an interface's, or neither overrides nor can be overridden; `invokevirtual` calls it directly.
    pub method_slots: Vec<Option<u32>>,
    /// The overrides that cross between loaders.
    pub overrides: Vec<Override<M>>,
}

/// The virtual methods that a class declares, and their positions, by name and descriptor.
type Declared<'a, M> = FxHashMap<(&'a str, &'a str), (usize, &'a M)>;

/// Builds the vtable of a class whose superclass has one. An interface gets `Object`'s.
///
/// It fails if the class overrides a final method.
// ANCHOR: vtable
pub fn vtable<C: LoadedClass>(class: &C) -> Result<Vtable<C::Method>, LinkageError> {
    let methods: Vec<C::Method> = class.methods().collect();
    let virtuals = || methods.iter().enumerate().filter(|(_, method)| is_virtual(*method));
    let declared: Declared<_> = virtuals().map(|(i, m)| (signature(m), (i, m))).collect();
    check_final_methods(class, &declared)?;

    let mut table = Vtable {
        slots: class.superclass().map_or(Vec::new(), |parent| parent.vtable().collect()),
        method_slots: vec![None; methods.len()],
        overrides: Vec::new(),
    };
    if !class.is_interface() {
        table.override_inherited(class, &declared);
        for (position, method) in virtuals() {
            let is_final = (method.access() | class.access()).contains(Access::FINAL);
            if table.method_slots[position].is_none() && !is_final {
                table.method_slots[position] = Some(table.slots.len() as u32);
                table.slots.push(Slot::of(method));
            }
        }
        table.add_interface_methods(class);
    }
    Ok(table)
}
// ANCHOR_END: vtable

impl<M: Member> Slot<M> {
    fn of(method: &M) -> Slot<M> {
        Slot { method: method.clone(), outcome: outcome_of(method), open: is_open(method) }
    }
}

impl<C: LoadedClass<Method = M>, M: Member<Class = C>> Vtable<M> {
    /// Puts the class's methods in the inherited slots that they override (JVMS 5.4.5).
    // ANCHOR: override
    fn override_inherited(&mut self, class: &C, declared: &Declared<M>) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let Some(&(position, method)) = declared.get(&signature(&slot.method)) else {
                continue;
            };
            if !slot.open && !class.same_runtime_package(&slot.method.class()) {
                continue;
            }
            note_override::<C>(&mut self.overrides, method, &slot.method);
            *slot = Slot { open: slot.open || is_open(method), ..Slot::of(method) };
            // Calls to this method may use this slot if just the same classes can override both.
            if slot.open == is_open(method) {
                self.method_slots[position].get_or_insert(index as u32);
            }
        }
    }
    // ANCHOR_END: override

    /// Gives slots to the methods that only interfaces declare: defaults, and the abstract
    /// ones that HotSpot calls *mirandas*. `invokevirtual` can name both.
    fn add_interface_methods(&mut self, class: &C) {
        if class.interfaces().next().is_none() {
            return; // the superclass has made all these choices
        }
        let interfaces = class.all_interfaces();
        let select = |wanted: &M| {
            let (method, outcome) = select_default(&interfaces, wanted);
            Slot { method, outcome, open: true }
        };
        let mut inherited = Vec::new();
        for slot in self.slots.iter_mut().filter(|slot| slot.method.class().is_interface()) {
            let before = std::mem::replace(slot, select(&slot.method));
            note_override::<C>(&mut self.overrides, &slot.method, &before.method);
            inherited.push(before.method);
        }

        let known = class.superclass().map_or(Vec::new(), |parent| parent.all_interfaces());
        let wanted: Vec<M> = (interfaces.iter().filter(|interface| !known.contains(interface)))
            .flat_map(|interface| interface.methods())
            .filter(|method| is_virtual(method) && implementation(class, method).is_none())
            .collect();
        let mut seen: FxHashSet<_> = inherited.iter().map(signature).collect();
        self.slots.extend(wanted.iter().filter(|m| seen.insert(signature(*m))).map(select));
    }
}

/// The slot to call when `invokevirtual` names `class` and resolves to an interface's `method`.
pub fn interface_slot<C: LoadedClass>(class: &C, method: &C::Method) -> Option<u32> {
    let index = class.vtable().position(|slot| signature(&slot.method) == signature(method));
    index.map(|index| index as u32)
}

/// A final method may have no slot, so this looks at the superclasses themselves.
fn check_final_methods<C: LoadedClass>(
    class: &C,
    declared: &Declared<C::Method>,
) -> Result<(), LinkageError> {
    for above in class.ancestry().skip(1) {
        let overridden = above.methods().find(|method| {
            method.access().contains(Access::FINAL)
                && is_virtual(method)
                && declared.contains_key(&signature(method))
                && (is_open(method) || class.same_runtime_package(&above))
        });
        if let Some(method) = overridden {
            let (class, above) = (dotted(class.name()), dotted(above.name()));
            let (name, descriptor) = signature(&method);
            let message =
                format!("class {class} overrides final method {above}.{name}{descriptor}");
            return Err(LinkageError::new(ErrorKind::IncompatibleClassChange, message));
        }
    }
    Ok(())
}

fn signature(method: &impl Member) -> (&str, &str) {
    (method.name(), method.descriptor())
}

fn is_open(method: &impl Member) -> bool {
    method.access().intersects(Access::PUBLIC | Access::PROTECTED)
}
