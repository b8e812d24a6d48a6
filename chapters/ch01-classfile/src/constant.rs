//! The seventeen kinds of entry in a constant pool (JVMS §4.4).

use crate::error::{FormatError, Result};
use crate::{Decode, Reader};

/// The byte that opens each kind of entry.
#[allow(missing_docs, reason = "the names are the specification's")]
pub mod tag {
    pub const UTF8: u8 = 1;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELDREF: u8 = 9;
    pub const METHODREF: u8 = 10;
    pub const INTERFACE_METHODREF: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;
}

/// One entry of the pool. Each `u16` is the index of another entry, except `bootstrap`, which is
/// a row of the class's `BootstrapMethods` attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are the specification's")]
// ANCHOR: constant
pub enum Constant<'p> {
    // Values.
    Utf8(&'p str),
    Integer(i32),
    Float(f32),
    Long(i64),
    Double(f64),
    String(u16),
    // Symbolic references.
    Class(u16),
    Member { kind: MemberKind, class: u16, name_and_type: u16 },
    NameAndType { name: u16, descriptor: u16 },
    // For `invokedynamic` and its relatives.
    MethodHandle { kind: HandleKind, member: u16 },
    MethodType(u16),
    Dynamic { bootstrap: u16, name_and_type: u16 },
    InvokeDynamic { bootstrap: u16, name_and_type: u16 },
    // Only in `module-info.class`.
    Module(u16),
    Package(u16),
}
// ANCHOR_END: constant

impl Constant<'_> {
    /// The specification's name for this kind of entry, less its `CONSTANT_`.
    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Utf8(_) => "Utf8",
            Self::Integer(_) => "Integer",
            Self::Float(_) => "Float",
            Self::Long(_) => "Long",
            Self::Double(_) => "Double",
            Self::String(_) => "String",
            Self::Class(_) => "Class",
            Self::Member { kind: MemberKind::Field, .. } => "Fieldref",
            Self::Member { kind: MemberKind::Method, .. } => "Methodref",
            Self::Member { kind: MemberKind::InterfaceMethod, .. } => "InterfaceMethodref",
            Self::NameAndType { .. } => "NameAndType",
            Self::MethodHandle { .. } => "MethodHandle",
            Self::MethodType(_) => "MethodType",
            Self::Dynamic { .. } => "Dynamic",
            Self::InvokeDynamic { .. } => "InvokeDynamic",
            Self::Module(_) => "Module",
            Self::Package(_) => "Package",
        }
    }

    /// Whether this can be a value on the operand stack or an argument to a bootstrap method.
    pub fn is_loadable(&self) -> bool {
        use Constant::*;
        matches!(self, Integer(_) | Float(_) | Long(_) | Double(_) | String(_) | Class(_))
            || matches!(self, MethodHandle { .. } | MethodType(_) | Dynamic { .. })
    }
}

/// Which of the three kinds of member reference an entry is. The values are their tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum MemberKind {
    /// A `Fieldref`.
    Field = tag::FIELDREF,
    /// A `Methodref`: the owner must be a class.
    Method = tag::METHODREF,
    /// An `InterfaceMethodref`: the owner must be an interface.
    InterfaceMethod = tag::INTERFACE_METHODREF,
}

/// A reference to a field or method, followed down to its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'p> {
    /// Field, method or interface method.
    pub kind: MemberKind,
    /// The index of the owner's `Class` entry.
    pub class_index: u16,
    /// The owner's internal name, such as `java/io/PrintStream`.
    pub class: &'p str,
    /// The member's name.
    pub name: &'p str,
    /// The member's type.
    pub descriptor: &'p str,
}

/// The instruction that a method handle behaves like (JVMS §5.4.3.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the specification's")]
pub enum HandleKind {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

impl HandleKind {
    /// The kind with this number, from 1 to 9.
    pub fn from_byte(byte: u8) -> Option<HandleKind> {
        use HandleKind::*;
        let fields = [GetField, GetStatic, PutField, PutStatic];
        let calls = [InvokeVirtual, InvokeStatic, InvokeSpecial, NewInvokeSpecial, InvokeInterface];
        fields.into_iter().chain(calls).find(|&kind| kind as u8 == byte)
    }

    /// What a handle of this kind points at. Since Java 8, `InvokeStatic` and `InvokeSpecial` may
    /// point at an interface's method too.
    pub fn member_kind(self) -> MemberKind {
        match self {
            Self::GetField | Self::GetStatic | Self::PutField | Self::PutStatic => {
                MemberKind::Field
            }
            Self::InvokeInterface => MemberKind::InterfaceMethod,
            _ => MemberKind::Method,
        }
    }
}

impl Decode<'_> for HandleKind {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let at = reader.offset();
        Self::from_byte(reader.read()?)
            .ok_or_else(|| FormatError::new(at, "Bad method handle kind"))
    }
}
