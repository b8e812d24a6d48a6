//! The searches behind field and method resolution (JVMS 5.4.3.2 to 5.4.3.4).
//!
//! They only look. The caller checks access, imposes loader constraints and throws.

use ch01_classfile::Access;

use super::is_virtual;
use crate::{LoadedClass, Member};

/// Field lookup: the class, then its superinterfaces, and only then its superclass.
pub fn find_field<C: LoadedClass>(class: &C, name: &str, descriptor: &str) -> Option<C::Field> {
    let mut seen = Vec::new();
    let mut pending = Vec::new();
    let mut next = class.clone();
    loop {
        if !seen.contains(&next) {
            if let Some(field) = next.declared_field(name, descriptor) {
                return Some(field);
            }
            let start = pending.len();
            pending.extend(next.interfaces().chain(next.superclass()));
            pending[start..].reverse();
            seen.push(next);
        }
        next = pending.pop()?;
    }
}

/// Method lookup in a class: the class and its superclasses, then its superinterfaces.
///
/// Signature polymorphic methods match any descriptor; the caller looks for those first.
// ANCHOR: find_method
pub fn find_method<C: LoadedClass>(class: &C, name: &str, descriptor: &str) -> Option<C::Method> {
    (class.ancestry().find_map(|class| class.declared_method(name, descriptor)))
        .or_else(|| find_in_superinterfaces(class, name, descriptor))
}
// ANCHOR_END: find_method

/// Method lookup in an interface: itself, `Object`'s public methods, then its superinterfaces.
pub fn find_interface_method<C: LoadedClass>(
    interface: &C,
    name: &str,
    descriptor: &str,
) -> Option<C::Method> {
    let in_object = || {
        let method = interface.superclass()?.declared_method(name, descriptor)?;
        (is_virtual(&method) && method.access().contains(Access::PUBLIC)).then_some(method)
    };
    (interface.declared_method(name, descriptor))
        .or_else(in_object)
        .or_else(|| find_in_superinterfaces(interface, name, descriptor))
}

/// Prefers a default method. Failing a single one, the specification lets us pick any.
fn find_in_superinterfaces<C: LoadedClass>(
    class: &C,
    name: &str,
    descriptor: &str,
) -> Option<C::Method> {
    maximally_specific(&class.all_interfaces(), name, descriptor)
        .into_iter()
        .min_by_key(|method| method.access().contains(Access::ABSTRACT))
}

/// The methods of `interfaces` (from [`LoadedClass::all_interfaces`]) with this name and
/// descriptor, less those that a subinterface among them declares again (JVMS 5.4.3.3).
// ANCHOR: maximally_specific
pub fn maximally_specific<C: LoadedClass>(
    interfaces: &[C],
    name: &str,
    descriptor: &str,
) -> Vec<C::Method> {
    let declared = interfaces.iter().filter_map(|i| i.declared_method(name, descriptor));
    let mut methods: Vec<_> = declared.filter(is_virtual).collect();
    if methods.len() > 1 {
        let shadowed: Vec<C> = methods.iter().flat_map(|m| m.class().all_interfaces()).collect();
        methods.retain(|method| !shadowed.contains(&method.class()));
    }
    methods
}
// ANCHOR_END: maximally_specific
