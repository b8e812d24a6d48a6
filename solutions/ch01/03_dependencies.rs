//! Solution: every class that a class file mentions.

use std::collections::BTreeSet;

use ch01_classfile::{ClassFile, Constant, FieldType, FormatError, MethodDescriptor};

/// The internal names of the other classes that this one mentions.
pub fn dependencies(class: &ClassFile) -> Result<BTreeSet<String>, FormatError> {
    let (pool, mut found) = (&class.pool, BTreeSet::new());
    // SOLUTION
    for index in pool.indexes() {
        match pool.get(index)? {
            Constant::Class(name) => match pool.utf8(name)? {
                array if array.starts_with('[') => found.extend(classes_in(array)),
                name => found.extend([name.to_string()]),
            },
            Constant::NameAndType { descriptor, .. } | Constant::MethodType(descriptor) => {
                found.extend(classes_in(pool.utf8(descriptor)?));
            }
            _ => {}
        }
    }
    for member in class.fields.iter().chain(&class.methods) {
        found.extend(classes_in(member.descriptor(pool)?));
    }
    found.remove(class.name()?);
    // STARTER
    // for index in pool.indexes() {
    //     if let Constant::Class(name) = pool.get(index)? {
    //         found.insert(pool.utf8(name)?.to_string());
    //     }
    // }
    // END
    Ok(found)
}

/// The types in a field descriptor or a method descriptor.
pub fn types_in(descriptor: &str) -> Vec<FieldType<'_>> {
    match MethodDescriptor::parse(descriptor) {
        Some(method) => method.parameters().chain(method.return_type()).collect(),
        None => FieldType::parse(descriptor).into_iter().collect(),
    }
}
// SOLUTION

fn classes_in(descriptor: &str) -> impl Iterator<Item = String> {
    types_in(descriptor).into_iter().filter_map(|it| it.element().class_name()).map(String::from)
}
// END

#[path = "../../exercises/ch01/tests/03_dependencies.rs"]
mod tests;
