//! What the verifier knows about one slot (JVMS 4.10.1.2).
//!
//! A class is known by its name, and names are numbered. So a type is a small value, and the
//! usual question, whether two are the same, is one comparison that loads nothing.

use ch01_classfile::{BasicType, Kind};

/// The number of a class's name. [`ClassContext`](super::class::ClassContext) hands them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name(pub u32);

impl Name {
    pub const OBJECT: Name = Name(0);
}

// ANCHOR: type
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    /// Could be anything, so may be used as nothing.
    Top,
    Int,
    Float,
    Long,
    Double,
    /// The second slot of a `long` or a `double`.
    Upper,
    Null,
    /// An instance of a class or, if the number of dimensions is not zero, an array of them.
    Object(Name, u8),
    /// An array of a primitive type, with one or more dimensions.
    Primitives(BasicType, u8),
    /// What the `new` at this offset made, before its constructor has run.
    Uninitialized(u16),
    /// `this` in a constructor, before `super(…)` or `this(…)`.
    UninitializedThis,
    /// What `jsr` pushes when it calls the subroutine at this offset.
    ReturnAddress(u16),
}
// ANCHOR_END: type

impl Type {
    pub const OBJECT: Type = Type::Object(Name::OBJECT, 0);

    /// The type of a value of this kind, if no more is known.
    pub fn of(kind: Kind) -> Type {
        match kind {
            Kind::Int => Type::Int,
            Kind::Long => Type::Long,
            Kind::Float => Type::Float,
            Kind::Double => Type::Double,
            Kind::Reference => Type::OBJECT,
        }
    }

    /// The type of a value of this basic type, once it is on the stack.
    pub fn of_basic(basic: BasicType) -> Type {
        basic.kind().map_or(Type::Top, Type::of)
    }

    /// Whether it takes two slots.
    pub fn is_wide(self) -> bool {
        matches!(self, Type::Long | Type::Double)
    }

    /// The one or two slots that a value fills.
    pub fn slots(self) -> impl Iterator<Item = Type> {
        std::iter::once(self).chain(self.is_wide().then_some(Type::Upper))
    }

    pub fn is_uninitialized(self) -> bool {
        matches!(self, Type::Uninitialized(_) | Type::UninitializedThis)
    }

    /// Whether it is a reference, even to an object that is not ready for use.
    pub fn is_reference(self) -> bool {
        matches!(self, Type::Null | Type::Object(..) | Type::Primitives(..))
            || self.is_uninitialized()
    }

    pub fn dimensions(self) -> u8 {
        match self {
            Type::Object(_, dimensions) | Type::Primitives(_, dimensions) => dimensions,
            _ => 0,
        }
    }

    /// The type of arrays of this class or array type, unless it has too many dimensions.
    pub fn array(self) -> Option<Type> {
        match self {
            Type::Object(name, n) => Some(Type::Object(name, n.checked_add(1)?)),
            Type::Primitives(basic, n) => Some(Type::Primitives(basic, n.checked_add(1)?)),
            _ => None,
        }
    }

    /// What an instruction for arrays of `wanted` finds in this array, if it may be used on it.
    pub fn element(self, wanted: BasicType) -> Option<Type> {
        match (self, wanted) {
            (Type::Null, BasicType::Reference) => Some(Type::Null),
            (Type::Object(name, n @ 1..), BasicType::Reference) => Some(Type::Object(name, n - 1)),
            (Type::Primitives(basic, n @ 2..), BasicType::Reference) => {
                Some(Type::Primitives(basic, n - 1))
            }
            (Type::Primitives(BasicType::Boolean, 1), BasicType::Byte) => Some(Type::Int),
            (Type::Primitives(basic, 1), _) if basic == wanted => Some(Type::of_basic(wanted)),
            (Type::Null, _) => Some(Type::of_basic(wanted)),
            _ => None,
        }
    }
}
