//! The version of the format, which decides both who may load a file and which rules it obeys.

use std::fmt;

use crate::error::{ErrorKind, FormatError, Result};

/// A class-file version. Java 1.0 wrote 45.3; from Java 5 on, the major is the release plus 44.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// 52 for Java 8, 61 for Java 17, 69 for Java 25.
    pub major: u16,
    /// Since Java 12, either zero or [`Version::PREVIEW`].
    pub minor: u16,
}

impl Version {
    /// The minor version of a class that uses its release's preview features.
    pub const PREVIEW: u16 = 0xFFFF;
    /// The newest major version whose format this crate knows.
    pub const LATEST_MAJOR: u16 = 69;

    /// Reads the version from a file's first eight bytes. A VM does this before it parses the
    /// rest, since a file from the future may hold constants that nobody has invented yet.
    pub fn of(bytes: &[u8]) -> Result<Version> {
        crate::class::read_header(&mut crate::Reader::new(bytes))
    }

    /// Whether this is the format of the given Java release (2 for 1.2) or of a later one.
    pub fn since(self, release: u16) -> bool {
        self.major >= release + 44
    }

    /// Whether a VM that reads versions up to `max_major` may load this one (JVMS §4.1).
    pub fn check(self, max_major: u16, preview_enabled: bool) -> Result<()> {
        let complaint = if self.major < 45 {
            format!("(class file version {self}) was compiled with an invalid major version")
        } else if self.major > max_major {
            format!(
                "has been compiled by a more recent version of the Java Runtime (class file \
                 version {self}), this version of the Java Runtime only recognizes class file \
                 versions up to {max_major}.0"
            )
        } else if !self.since(12) || self.minor == 0 {
            return Ok(());
        } else if self.minor != Self::PREVIEW {
            format!(
                "(class file version {self}) was compiled with an invalid non-zero minor version"
            )
        } else if self.major != max_major {
            format!(
                "(class file version {self}) was compiled with preview features that are \
                 unsupported. This version of the Java Runtime only recognizes preview features \
                 for class file version {max_major}.65535"
            )
        } else if !preview_enabled {
            format!(
                "(class file version {self}) uses preview features, which are not enabled. Try \
                 running with '--enable-preview'"
            )
        } else {
            return Ok(());
        };
        Err(FormatError::new(4, complaint).with_kind(ErrorKind::UnsupportedVersion))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
