//! Solution: what packing saves.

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
    // SOLUTION
    let sizes = ancestry.iter().rev().flat_map(declared_fields).map(field_size);
    let end = sizes.fold(HEADER_SIZE, |end, size| end.next_multiple_of(size) + size);
    end.next_multiple_of(OBJECT_ALIGNMENT)
    // STARTER
    // let _ = (declared_fields, field_size, HEADER_SIZE, OBJECT_ALIGNMENT);
    // todo!("lay out the fields of {ancestry:?}")
    // END
}

#[path = "../../exercises/ch02/tests/06_wasted_bytes.rs"]
mod tests;
