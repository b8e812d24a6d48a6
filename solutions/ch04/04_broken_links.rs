//! Solution: finding the errors that lazy resolution would keep for later.

use ch01_classfile::{Constant, MemberKind};
use ch03_runtime::prelude::*;
use ch04_interpreter::resolve;

/// Resolves every class, field and method that a class mentions. Returns what was thrown, as
/// `t.describe` puts it, with no line twice.
pub fn broken_links(t: &mut Thread, class: ClassRef) -> Vec<String> {
    let pool = &class.file().expect("the class has a file").pool;
    // SOLUTION
    let mut errors = std::collections::BTreeSet::new();
    for index in pool.indexes() {
        let resolved = match pool.get(index) {
            Ok(Constant::Class(_)) => resolve::class(t, class, index).is_ok(),
            Ok(Constant::Member { kind: MemberKind::Field, .. }) => {
                resolve::field(t, class, index).is_ok()
            }
            Ok(Constant::Member { .. }) => resolve::method(t, class, index).is_ok(),
            _ => true,
        };
        if !resolved {
            errors.insert(t.describe(t.catch()));
        }
    }
    errors.into_iter().collect()
    // STARTER
    // let is_field = |it| matches!(it, Constant::Member { kind: MemberKind::Field, .. });
    // let fields = pool.indexes().filter(|&index| pool.get(index).is_ok_and(is_field)).count();
    // _ = resolve::class(t, class, class.file().unwrap().this_class);
    // todo!("resolve the {fields} fields, and the classes and methods too")
    // END
}

#[path = "../../exercises/ch04/tests/04_broken_links.rs"]
mod tests;
