//! Why verification stopped. The first line of each message is HotSpot's, so that it can be
//! searched for.

use ch01_classfile::FormatError;

use crate::{ErrorKind, LinkageError};

pub(super) type Result<T = ()> = std::result::Result<T, Fault>;

/// A failure, kept one pointer wide because every instruction returns a [`Result`].
pub(super) struct Fault(pub Option<Box<Rejection>>);

/// What is wrong with the code.
pub(super) struct Rejection {
    pub error: LinkageError,
    /// The types that did not fit, if that was the trouble.
    pub reason: Option<String>,
}

impl Fault {
    /// Loading another class threw. The hierarchy is holding the exception.
    pub const THROWN: Fault = Fault(None);

    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Fault {
        Fault(Some(Box::new(Rejection { error: LinkageError::new(kind, message), reason: None })))
    }

    #[cold]
    pub fn verify(message: impl Into<String>) -> Fault {
        Fault::new(ErrorKind::Verify, message)
    }

    #[cold]
    pub fn because(mut self, reason: String) -> Fault {
        if let Some(rejection) = &mut self.0 {
            rejection.reason = Some(reason);
        }
        self
    }

    /// Whether the code itself is at fault.
    pub fn is_rejection(&self) -> bool {
        self.0.is_some()
    }
}

impl From<FormatError> for Fault {
    #[cold]
    fn from(error: FormatError) -> Fault {
        Fault::new(ErrorKind::ClassFormat, error.message())
    }
}

/// Fails with a `VerifyError` unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if $condition {
        } else {
            return Err($crate::verify::fault::Fault::verify(format!($($message)+)));
        }
    };
}

/// Fails with a `ClassFormatError` unless the condition holds.
macro_rules! ensure_format {
    ($condition:expr, $($message:tt)+) => {
        if $condition {
        } else {
            let kind = $crate::ErrorKind::ClassFormat;
            return Err($crate::verify::fault::Fault::new(kind, format!($($message)+)));
        }
    };
}
pub(super) use {ensure, ensure_format};
