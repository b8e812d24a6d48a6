//! `java.lang.String`, as the VM sees it: a `byte[]`, and a flag that says whether each character
//! takes one byte (Latin-1) or two (UTF-16).

use std::borrow::Cow;

use ch01_classfile::text;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::heap::Shared;
use crate::seam::StringTable;
use crate::{Handle, KnownClass, KnownField, Ref, Result, Thread};

static STRING: KnownClass = KnownClass::new("java/lang/String");
static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");
static CODER: KnownField<i8> = KnownField::new("java/lang/String", "coder");

/// The coder of a string whose characters take one byte each.
pub const LATIN1: i8 = 0;
/// The coder of a string whose characters take two.
pub const UTF16: i8 = 1;

// ANCHOR: encode
/// The bytes and the coder of the Java string with this text.
#[inline]
pub fn encode(text: &str) -> (Cow<'_, [u8]>, i8) {
    if text.is_ascii() {
        return (text.as_bytes().into(), LATIN1);
    }
    let (bytes, coder) = encode_utf16(text::to_utf16(text));
    (bytes.into(), coder)
}

fn encode_utf16(units: impl Iterator<Item = u16> + Clone) -> (Vec<u8>, i8) {
    match units.clone().map(u8::try_from).collect() {
        Ok(bytes) => (bytes, LATIN1),
        Err(_) => (units.flat_map(u16::to_ne_bytes).collect(), UTF16),
    }
}
// ANCHOR_END: encode

impl<'t> Ref<'t> {
    /// The bytes and the coder of a string.
    #[inline]
    pub fn encoded(self) -> (&'t [Shared<i8>], i8) {
        (self.follow(&VALUE).map_or(&[], Ref::elements), self.get(&CODER))
    }
}

// ANCHOR: candidate
/// What a [`StringTable`] is asked to intern.
#[derive(Clone, Copy, Debug)]
pub enum Candidate<'a> {
    /// A string that is not null.
    String(Handle),
    /// A text that needs no object unless it turns out to be new.
    Literal(&'a str),
}

impl Candidate<'_> {
    /// The candidate as an object, made now if it has none.
    pub fn to_object(self, t: &mut Thread) -> Result<Handle> {
        match self {
            Candidate::String(string) => Ok(string),
            Candidate::Literal(text) => t.new_string(text),
        }
    }
}
// ANCHOR_END: candidate

impl Thread {
    /// Makes a string.
    pub fn new_string(&mut self, text: &str) -> Result<Handle> {
        let (bytes, coder) = encode(text);
        self.string_of(&bytes, coder)
    }

    /// Makes a string, or returns null.
    pub fn new_optional_string(&mut self, text: Option<&str>) -> Result<Handle> {
        text.map_or(Ok(Handle::NULL), |text| self.new_string(text))
    }

    /// Makes a string from Java's own `char`s.
    pub fn new_string_utf16(&mut self, units: &[u16]) -> Result<Handle> {
        let (bytes, coder) = encode_utf16(units.iter().copied());
        self.string_of(&bytes, coder)
    }

    fn string_of(&mut self, bytes: &[u8], coder: i8) -> Result<Handle> {
        self.scope_keeping(|t| {
            let (class, value) = (STRING.get(t)?, t.new_bytes(bytes)?);
            let string = t.new_object(class)?;
            VALUE.set(t, string, value);
            CODER.set(t, string, coder);
            Ok(string)
        })
    }

    /// The number of `char`s in a string that is not null.
    pub fn string_length(&self, string: Handle) -> usize {
        let string = self.object(string);
        string.follow(&VALUE).map_or(0, |value| value.length() >> string.get(&CODER))
    }

    /// The `char`s of a string that is not null.
    pub fn utf16(&self, string: Handle) -> Vec<u16> {
        self.utf16_range(string, 0..self.string_length(string))
    }

    /// Some of the `char`s of a string, which must have them.
    pub fn utf16_range(&self, string: Handle, range: std::ops::Range<usize>) -> Vec<u16> {
        let (bytes, coder) = self.object(string).encoded();
        let byte = |at: usize| bytes[at].get() as u8;
        match coder {
            LATIN1 => range.map(|at| byte(at).into()).collect(),
            _ => range.map(|at| u16::from_ne_bytes([byte(2 * at), byte(2 * at + 1)])).collect(),
        }
    }

    /// The text of a string that is not null.
    pub fn text(&self, string: Handle) -> String {
        text::from_utf16(&self.utf16(string))
    }

    /// The text of a string, unless it is null.
    pub fn optional_text(&self, string: Handle) -> Option<String> {
        self.get(string).map(|_| self.text(string))
    }

    /// `String.intern`: the one string with this text that all literals share.
    pub fn intern(&mut self, string: Handle) -> Result<Handle> {
        self.vm.strings.intern(self, Candidate::String(string))
    }

    /// The interned string with this text.
    pub fn literal(&mut self, text: &str) -> Result<Handle> {
        self.scope_keeping(|t| t.vm.strings.intern(t, Candidate::Literal(text)))
    }
}

// ANCHOR: plain
/// The simplest string table: a map under one lock, which never forgets.
#[derive(Default)]
pub(crate) struct PlainStrings(Mutex<FxHashMap<Box<[u16]>, Handle>>);

impl StringTable for PlainStrings {
    fn intern(&self, t: &mut Thread, candidate: Candidate<'_>) -> Result<Handle> {
        let string = candidate.to_object(t)?;
        let key = t.utf16(string).into();
        let interned = *self.0.lock().entry(key).or_insert_with(|| t.global(string));
        Ok(t.object(interned).handle())
    }
}
// ANCHOR_END: plain
