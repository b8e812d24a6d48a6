//! Annotations (JVMS §4.7.16 to §4.7.22). The VM hands most of them to the class library as raw
//! bytes; these types are for tools, and for the few annotations that the VM itself obeys.

use super::ShortTable;
use crate::error::{FormatError, Result};
use crate::reader::structures;
use crate::{Decode, Reader, Table};

structures! {
    /// One annotation.
    pub struct Annotation<'a> {
        /// The descriptor of its interface, as a `Utf8` entry.
        pub type_index: u16,
        /// The elements that were given values.
        pub elements: Table<'a, Element<'a>>,
    }

    /// One `name = value` of an annotation.
    pub struct Element<'a> {
        /// Its name, as a `Utf8` entry.
        pub name_index: u16,
        /// Its value.
        pub value: ElementValue<'a>,
    }

    /// An annotation on a use of a type.
    pub struct TypeAnnotation<'a> {
        /// Which use.
        pub target: Target<'a>,
        /// Which part of the type.
        pub path: ShortTable<'a, PathStep>,
        /// The annotation itself.
        pub annotation: Annotation<'a>,
    }

    /// A step from a type to one of its parts.
    pub struct PathStep {
        /// Into an array (0), a nested type (1), a wildcard's bound (2) or a type argument (3).
        pub kind: u8,
        /// Which type argument.
        pub argument: u8,
    }
}

/// The value of an annotation's element.
#[derive(Clone, Copy, Debug)]
pub enum ElementValue<'a> {
    /// A descriptor letter (or `s` for a string), and the entry that holds the value.
    Constant(char, u16),
    /// The `Utf8` entries for an enum's descriptor and one of its constants.
    Enum(u16, u16),
    /// The `Utf8` entry for the descriptor of a class literal.
    Class(u16),
    /// A nested annotation.
    Annotation(Annotation<'a>),
    /// An array.
    Array(Table<'a, ElementValue<'a>>),
}

impl<'a> Decode<'a> for ElementValue<'a> {
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let at = reader.offset();
        Ok(match char::from(reader.read::<u8>()?) {
            'e' => Self::Enum(reader.read()?, reader.read()?),
            'c' => Self::Class(reader.read()?),
            '@' => Self::Annotation(reader.read()?),
            '[' => Self::Array(reader.read()?),
            letter if "BCDFIJSZs".contains(letter) => Self::Constant(letter, reader.read()?),
            _ => return Err(FormatError::new(at, "Bad tag in annotation")),
        })
    }
}

/// The place in a declaration or expression that a type annotation is on (JVMS §4.7.20.1).
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// The kind of place.
    pub target_type: u8,
    /// Which place of that kind: indexes or code offsets, in a layout that the kind decides.
    pub info: Reader<'a>,
}

impl<'a> Decode<'a> for Target<'a> {
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let at = reader.offset();
        let target_type = reader.read()?;
        let size = match target_type {
            0x13..=0x15 => 0,
            0x00 | 0x01 | 0x16 => 1,
            0x10..=0x12 | 0x17 | 0x42..=0x46 => 2,
            0x47..=0x4B => 3,
            0x40 | 0x41 => 2 + 6 * usize::from({ *reader }.read::<u16>()?),
            _ => return Err(FormatError::new(at, "Bad target in type annotation")),
        };
        Ok(Target { target_type, info: reader.split(size)? })
    }
}
