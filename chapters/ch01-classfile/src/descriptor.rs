//! Descriptors (JVMS §4.3): how a class file spells a type.
//!
//! `I` is `int`, `[Ljava/lang/String;` is `String[]`, and `(IJ)V` takes an `int` and a `long` and
//! returns nothing. The types here are views of such strings, and allocate nothing.

use std::fmt;

use crate::Kind;

/// A type as the machine sees it, where one reference is much like another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are Java's")]
pub enum BasicType {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Float,
    Long,
    Double,
    Reference,
    Void,
}

use BasicType::*;

impl BasicType {
    /// The eight primitive types, in the order in which `newarray` numbers them from four.
    pub const PRIMITIVES: [BasicType; 8] = [Boolean, Char, Float, Double, Byte, Short, Int, Long];

    /// The type of a descriptor that starts with this letter.
    #[inline]
    pub const fn from_letter(letter: u8) -> Option<BasicType> {
        Some(match letter {
            b'Z' => Boolean,
            b'B' => Byte,
            b'C' => Char,
            b'S' => Short,
            b'I' => Int,
            b'F' => Float,
            b'J' => Long,
            b'D' => Double,
            b'L' | b'[' => Reference,
            b'V' => Void,
            _ => return None,
        })
    }

    /// Its letter in a descriptor.
    pub const fn letter(self) -> char {
        b"ZBCSIFJDLV"[self as usize] as char
    }

    /// Its keyword in Java, or `object`.
    pub const fn java_name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "float", "long", "double", "object", "void"]
            [self as usize]
    }

    /// Its size in bytes in a field or an array. Siphon's references take four.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Void => 0,
            Boolean | Byte => 1,
            Char | Short => 2,
            Int | Float | Reference => 4,
            Long | Double => 8,
        }
    }

    /// How many slots it takes among the locals or on the operand stack.
    #[inline]
    pub const fn slots(self) -> usize {
        match self {
            Void => 0,
            Long | Double => 2,
            _ => 1,
        }
    }

    /// What it becomes on the operand stack, where the small integers are all `int`.
    #[inline]
    pub const fn kind(self) -> Option<Kind> {
        match self {
            Boolean | Byte | Char | Short | Int => Some(Kind::Int),
            Float => Some(Kind::Float),
            Long => Some(Kind::Long),
            Double => Some(Kind::Double),
            Reference => Some(Kind::Reference),
            Void => None,
        }
    }
}

/// The descriptor of one value. It displays as Java would spell it: `java.lang.String[]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldType<'d>(&'d str);

impl<'d> FieldType<'d> {
    /// Views a whole string as a type, if it has the shape of one.
    #[inline]
    pub fn parse(descriptor: &'d str) -> Option<Self> {
        Self::split(descriptor).and_then(|(first, rest)| rest.is_empty().then_some(first))
    }

    // ANCHOR: split
    /// Splits the first type from the front of `text`.
    #[inline]
    pub fn split(text: &'d str) -> Option<(Self, &'d str)> {
        let dimensions = text.bytes().take_while(|&byte| byte == b'[').count();
        let element = &text.as_bytes()[dimensions..];
        let length = match BasicType::from_letter(*element.first()?)? {
            Void => return None,
            Reference => element.iter().position(|&byte| byte == b';').filter(|&at| at > 1)? + 1,
            _ => 1,
        };
        let (first, rest) = text.split_at(dimensions + length);
        (dimensions <= 255).then_some((FieldType(first), rest))
    }
    // ANCHOR_END: split

    /// The descriptor itself.
    #[inline]
    pub fn as_str(self) -> &'d str {
        self.0
    }

    /// The primitive type that this is, or `Reference`.
    #[inline]
    pub fn basic_type(self) -> BasicType {
        BasicType::from_letter(self.0.as_bytes()[0]).unwrap_or(Reference)
    }

    /// How many slots a value takes.
    #[inline]
    pub fn slots(self) -> usize {
        self.basic_type().slots()
    }

    /// The name that a `Class` entry would give it: `java/lang/String` or `[I`. None if primitive.
    pub fn class_name(self) -> Option<&'d str> {
        match self.0.as_bytes()[0] {
            b'L' => Some(&self.0[1..self.0.len() - 1]),
            b'[' => Some(self.0),
            _ => None,
        }
    }

    /// For an array, the type with one dimension fewer.
    pub fn component(self) -> Option<Self> {
        self.0.strip_prefix('[').map(FieldType)
    }

    /// The type with no dimensions left.
    pub fn element(self) -> Self {
        FieldType(self.0.trim_start_matches('['))
    }

    /// The number of dimensions, which is zero unless this is an array.
    pub fn dimensions(self) -> usize {
        self.0.len() - self.element().0.len()
    }
}

impl fmt::Display for FieldType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.element().class_name() {
            Some(name) => f.write_str(&name.replace('/', "."))?,
            None => f.write_str(self.element().basic_type().java_name())?,
        }
        f.write_str(&"[]".repeat(self.dimensions()))
    }
}

/// The descriptor of a method. It says nothing of `this`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodDescriptor<'d> {
    parameters: &'d str,
    result: Option<FieldType<'d>>,
}

impl<'d> MethodDescriptor<'d> {
    /// Views a string as a method descriptor, if it has the shape of one.
    pub fn parse(descriptor: &'d str) -> Option<Self> {
        let inside = descriptor.strip_prefix('(')?;
        let mut rest = inside;
        while !rest.starts_with(')') {
            rest = FieldType::split(rest)?.1;
        }
        let result = if rest == ")V" { None } else { Some(FieldType::parse(&rest[1..])?) };
        Some(MethodDescriptor { parameters: &inside[..inside.len() - rest.len()], result })
    }

    /// The types of the parameters, in order.
    #[inline]
    pub fn parameters(self) -> impl Iterator<Item = FieldType<'d>> + Clone {
        let mut rest = self.parameters;
        std::iter::from_fn(move || {
            let first;
            (first, rest) = FieldType::split(rest)?;
            Some(first)
        })
    }

    /// How many slots the parameters take, without `this`.
    pub fn parameter_slots(self) -> usize {
        self.parameters().map(FieldType::slots).sum()
    }

    /// The type of the result, unless that is `void`.
    pub fn return_type(self) -> Option<FieldType<'d>> {
        self.result
    }

    /// The basic type of the result, which may be `Void`.
    pub fn return_basic_type(self) -> BasicType {
        self.result.map_or(Void, FieldType::basic_type)
    }

    /// A method of this type as HotSpot's messages spell it: `void Hello.main(java.lang.String[])`.
    pub fn external(self, name: &str) -> String {
        let result = self.result.map_or("void".into(), |result| result.to_string());
        let parameters: Vec<_> = self.parameters().map(|it| it.to_string()).collect();
        format!("{result} {name}({})", parameters.join(", "))
    }
}
