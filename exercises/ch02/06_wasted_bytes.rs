//! # What does packing save? (measure, about 15 minutes)
//!
//! Write the simple layout that we did not use. After the header come the fields of the topmost
//! superclass, then those of each class below it, all in the order of declaration. Each is aligned to
//! its own size, no gap is ever filled, and the total is rounded up to the object alignment.
//!
//! The last test runs it over `java.util`. Before you look, guess what share of those classes packing
//! makes smaller: most, half, or a few? Then print the two counts in that test.
//!
//! - Read:  book/src/ch02/layout.md
//! - Tests: tests/06_wasted_bytes.rs
//! - Run:   cargo learn wasted_bytes
//! - Stuck: cargo learn hint wasted_bytes

use ch01_classfile::BasicType;
use ch02_classloader::lab::Class;
use ch02_classloader::layout::{HEADER_SIZE, OBJECT_ALIGNMENT, field_size};
use ch02_classloader::{LoadedClass, Member};

/// The types of the instance fields that a class declares, in the order of its source.
fn declared_fields(class: &Class) -> Vec<BasicType> {
    let instance = class.fields().filter(|field| field.offset().is_some());
    instance.filter_map(|field| BasicType::from_letter(field.descriptor().as_bytes()[0])).collect()
}

/// How big an instance would be if fields lay in the order of declaration, as in a C struct.
pub fn unpacked_size(class: &Class) -> u32 {
    let ancestry: Vec<Class> = class.ancestry().collect();
    let _ = (declared_fields, field_size, HEADER_SIZE, OBJECT_ALIGNMENT);
    todo!("lay out the fields of {ancestry:?}")
}

#[path = "tests/06_wasted_bytes.rs"]
mod tests;
