//! Solution: class hierarchy analysis.

use ch01_classfile::Access;
use ch02_classloader::lab::{Class, Method};
use ch02_classloader::{LoadedClass, dispatch};

/// The one method that `invokevirtual` can reach when it names `method` through the class that
/// declares it, given all the classes that are `loaded`. `None` if there are several, or none.
pub fn single_target(owner: &Class, method: &Method, loaded: &[Class]) -> Option<Method> {
    let position = owner.methods().position(|declared| declared == *method)?;
    let slot = dispatch::vtable(owner).ok()?.method_slots[position];
    let can_be_instantiated = |class: &&Class| !class.access().contains(Access::ABSTRACT);
    // SOLUTION
    let Some(slot) = slot else { return Some(method.clone()) };
    let mut targets = (loaded.iter().filter(can_be_instantiated))
        .filter(|class| class.ancestry().any(|above| above == *owner))
        .filter_map(|class| class.vtable().nth(slot as usize));
    let first = targets.next().filter(|first| first.outcome == dispatch::Outcome::Run)?;
    targets.all(|other| other.method == first.method).then_some(first.method)
    // STARTER
    // todo!("look at slot {slot:?} of {:?}", loaded.iter().filter(can_be_instantiated))
    // END
}

#[path = "../../exercises/ch02/tests/07_single_target.rs"]
mod tests;
