//! What can go wrong between a name and a usable class, as the Java errors that report it.

use std::fmt;

use ch01_classfile::{self as classfile, FormatError};

/// Which `java.lang.LinkageError` to throw. Each is named after its class, less `Error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A duplicate definition, or a broken loader constraint.
    Linkage,
    /// No class file has that name.
    NoClassDefFound,
    /// A class is its own supertype.
    ClassCircularity,
    /// The class file is malformed.
    ClassFormat,
    /// The class file is too new, or too old.
    UnsupportedClassVersion,
    /// A supertype is not the kind of thing that it was at compile time.
    IncompatibleClassChange,
    /// A supertype is not accessible.
    IllegalAccess,
    /// A method's code is not type-safe.
    Verify,
}

/// A failure to load or link. The host turns it into a Java exception.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkageError {
    /// Which exception.
    pub kind: ErrorKind,
    /// Its detail message.
    pub message: String,
}

impl LinkageError {
    /// Makes an error.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> LinkageError {
        LinkageError { kind, message: message.into() }
    }

    /// The error for a fault in the file of the class called `class`.
    pub fn from_format(error: &FormatError, class: &str) -> LinkageError {
        let kind = match error.kind() {
            classfile::ErrorKind::ClassFormat => ErrorKind::ClassFormat,
            classfile::ErrorKind::UnsupportedVersion => ErrorKind::UnsupportedClassVersion,
            classfile::ErrorKind::NotAClass => ErrorKind::NoClassDefFound,
        };
        LinkageError::new(kind, error.describe(class))
    }

    /// The internal name of the exception's class.
    pub fn class_name(&self) -> &'static str {
        match self.kind {
            ErrorKind::Linkage => "java/lang/LinkageError",
            ErrorKind::NoClassDefFound => "java/lang/NoClassDefFoundError",
            ErrorKind::ClassCircularity => "java/lang/ClassCircularityError",
            ErrorKind::ClassFormat => "java/lang/ClassFormatError",
            ErrorKind::UnsupportedClassVersion => "java/lang/UnsupportedClassVersionError",
            ErrorKind::IncompatibleClassChange => "java/lang/IncompatibleClassChangeError",
            ErrorKind::IllegalAccess => "java/lang/IllegalAccessError",
            ErrorKind::Verify => "java/lang/VerifyError",
        }
    }
}

impl fmt::Display for LinkageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", dotted(self.class_name()), self.message)
    }
}

impl std::error::Error for LinkageError {}

/// A class's name as Java programmers write it.
pub(crate) fn dotted(name: &str) -> String {
    name.replace('/', ".")
}
