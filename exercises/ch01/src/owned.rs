//! What the class-file reader returns: a class as plain data, in which no index is left to follow
//! and nothing is borrowed.

#![allow(missing_docs, reason = "most of the names are the specification's")]

// ANCHOR: class
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    pub major: u16,
    /// The pool, with entry `n` at `constants[n]`.
    pub constants: Vec<Constant>,
    pub name: String,
    pub superclass: Option<String>,
    pub interfaces: Vec<String>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    /// From the `SourceFile` attribute.
    pub source_file: Option<String>,
}
// ANCHOR_END: class

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// Entry zero, or the one after a `Long` or a `Double`.
    Nothing,
    Int(i32),
    Float(f32),
    Long(i64),
    Double(f64),
    Utf8(String),
    Class(String),
    String(String),
    NameAndType {
        name: String,
        descriptor: String,
    },
    /// A `Fieldref`, a `Methodref` or an `InterfaceMethodref`.
    Member {
        class: String,
        name: String,
        descriptor: String,
    },
    /// An entry with this tag, which was stepped over.
    Other(u8),
}

/// A field or a method.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub access: u16,
    pub name: String,
    pub descriptor: String,
    /// From a static field's `ConstantValue` attribute.
    pub value: Option<Constant>,
    /// From a method's `Code` attribute.
    pub code: Option<Code>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    pub max_stack: u16,
    pub max_locals: u16,
    pub bytecode: Vec<u8>,
    pub handlers: Vec<Handler>,
    /// Each offset at which a line starts, with that line's number, in order of offset.
    pub lines: Vec<(u16, u16)>,
}

/// A row of an exception table.
#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    pub start: u16,
    pub end: u16,
    pub target: u16,
    /// The class that it catches, or `None` if it catches everything.
    pub catches: Option<String>,
}

/// Why some bytes are not a class file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// They do not start with `CAFEBABE`.
    Magic,
    /// They end too soon.
    Truncated,
    /// No kind of constant has this tag.
    Tag(u8),
    /// A `Utf8` entry is not modified UTF-8.
    Text,
    /// This index was used, and its entry is missing or of the wrong kind.
    Index(u16),
    /// An attribute's length disagrees with its contents.
    Length,
}
