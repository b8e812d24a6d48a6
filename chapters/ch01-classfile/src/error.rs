//! What is wrong with a class file, and where.

use std::fmt;

pub(crate) type Result<T, E = FormatError> = std::result::Result<T, E>;

/// The Java error that a JVM must throw for a [`FormatError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The bytes are not a legal class file.
    ClassFormat,
    /// The file may be legal, but not in a version that this VM reads.
    UnsupportedVersion,
    /// The file is a `module-info.class`, which describes a module and defines no class.
    NotAClass,
}

impl ErrorKind {
    /// The internal name of the Java error class.
    pub fn java_class(self) -> &'static str {
        match self {
            Self::ClassFormat => "java/lang/ClassFormatError",
            Self::UnsupportedVersion => "java/lang/UnsupportedClassVersionError",
            Self::NotAClass => "java/lang/NoClassDefFoundError",
        }
    }
}

/// A fault in a class file. It is one pointer wide, so that a `Result` fits in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ErrorKind,
    offset: usize,
    message: String,
}

impl FormatError {
    /// A `ClassFormatError` about the byte at `offset`.
    #[cold]
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self(Box::new(Fault { kind: ErrorKind::ClassFormat, offset, message: message.into() }))
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Which Java error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where the fault is: from the start of the file or, for an instruction, of the bytecode.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The fault, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The message for the Java error, when the class being loaded is called `class`.
    pub fn describe(&self, class: &str) -> String {
        match self.kind() {
            ErrorKind::ClassFormat => {
                format!("{} in class file {class} (at byte {})", self.message(), self.offset())
            }
            _ => format!("{class} {}", self.message()),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ErrorKind::ClassFormat => write!(f, "{} (at byte {})", self.message(), self.offset()),
            _ => f.write_str(&self.describe("The class")),
        }
    }
}

impl std::error::Error for FormatError {}

/// Returns a `ClassFormatError` at `offset` unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $offset:expr, $($message:tt)+) => {
        if $condition {
        } else {
            return Err($crate::FormatError::new($offset, format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
