//! # What does it depend on? (build, about 20 minutes)
//!
//! The JDK's `jdeps` lists the classes that a class mentions. `dependencies` is a first try, which
//! collects the pool's `Class` entries. On `Hello.class` it misses `java/lang/String`.
//!
//! Make it find the classes in descriptors too: those of the class's own members, and those in its
//! `NameAndType` and `MethodType` entries. An array counts as its element class. Leave out
//! primitives and the class itself, and ignore attributes.
//!
//! - Read:  book/src/ch01/members.md
//! - Tests: tests/03_dependencies.rs
//! - Run:   cargo learn dependencies
//! - Stuck: cargo learn hint dependencies

use std::collections::BTreeSet;

use ch01_classfile::{ClassFile, Constant, FieldType, FormatError, MethodDescriptor};

/// The internal names of the other classes that this one mentions.
pub fn dependencies(class: &ClassFile) -> Result<BTreeSet<String>, FormatError> {
    let (pool, mut found) = (&class.pool, BTreeSet::new());
    for index in pool.indexes() {
        if let Constant::Class(name) = pool.get(index)? {
            found.insert(pool.utf8(name)?.to_string());
        }
    }
    Ok(found)
}

/// The types in a field descriptor or a method descriptor.
pub fn types_in(descriptor: &str) -> Vec<FieldType<'_>> {
    match MethodDescriptor::parse(descriptor) {
        Some(method) => method.parameters().chain(method.return_type()).collect(),
        None => FieldType::parse(descriptor).into_iter().collect(),
    }
}

#[path = "tests/03_dependencies.rs"]
mod tests;
