//! The key of the table: a string's characters, looked at where they lie.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};
use std::slice;

use ch03_runtime::string::{self, Candidate};
use ch03_runtime::{Ref, Thread};

// ANCHOR: text
/// Some characters, as `java.lang.String` stores them. Each text has only one such form, so two
/// strings are equal if these are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text<'a> {
    /// Whether a character takes [one byte](string::LATIN1) or [two](string::UTF16).
    pub coder: i8,
    /// The characters.
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> Text<'a> {
    /// The text of a string. It borrows the heap, so it cannot be kept across a safepoint.
    #[inline]
    pub fn of(string: Ref<'a>) -> Text<'a> {
        let (bytes, coder) = string.encoded();
        // SAFETY: the elements are bytes, and nobody writes to the array of a finished string.
        let bytes = unsafe { slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len()) };
        Text { coder, bytes: Cow::Borrowed(bytes) }
    }
    // ANCHOR_END: text

    /// The text that a literal's string would have. If it is ASCII, nothing is copied.
    #[inline]
    pub fn literal(text: &'a str) -> Text<'a> {
        let (bytes, coder) = string::encode(text);
        Text { coder, bytes }
    }

    /// The text of either kind of candidate.
    #[inline]
    pub fn of_candidate(t: &'a Thread, candidate: Candidate<'a>) -> Text<'a> {
        match candidate {
            Candidate::String(string) => Text::of(t.object(string)),
            Candidate::Literal(text) => Text::literal(text),
        }
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> Text<'static> {
        Text { coder: self.coder, bytes: Cow::Owned(self.bytes.into_owned()) }
    }

    /// Hashes the bytes. At most two texts have the same ones, so the coder can be left out.
    #[inline]
    pub(crate) fn hash_with(&self, seed: &impl BuildHasher) -> u32 {
        let mut hasher = seed.build_hasher();
        hasher.write(&self.bytes);
        hasher.finish() as u32
    }
}
