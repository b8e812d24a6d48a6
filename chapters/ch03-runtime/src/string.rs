//! `java.lang.String`, as the VM sees it: a `byte[]`, and a flag that says whether each character
//! takes one byte (Latin-1) or two (UTF-16).

use ch01_classfile::text;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::seam::StringTable;
use crate::{Handle, KnownClass, KnownField, Result, Thread};

static STRING: KnownClass = KnownClass::new("java/lang/String");
static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");
static CODER: KnownField<i8> = KnownField::new("java/lang/String", "coder");

const LATIN1: i8 = 0;
const UTF16: i8 = 1;

impl Thread {
    /// Makes a string.
    pub fn new_string(&mut self, text: &str) -> Result<Handle> {
        if text.is_ascii() {
            return self.string_of(text.as_bytes(), LATIN1);
        }
        self.new_string_utf16(&text::to_utf16(text).collect::<Vec<_>>())
    }

    /// Makes a string, or returns null.
    pub fn new_optional_string(&mut self, text: Option<&str>) -> Result<Handle> {
        text.map_or(Ok(Handle::NULL), |text| self.new_string(text))
    }

    /// Makes a string from Java's own `char`s.
    pub fn new_string_utf16(&mut self, units: &[u16]) -> Result<Handle> {
        let narrow: Option<Vec<u8>> = units.iter().map(|&unit| unit.try_into().ok()).collect();
        let wide = || units.iter().flat_map(|unit| unit.to_ne_bytes()).collect::<Vec<_>>();
        match narrow {
            Some(bytes) => self.string_of(&bytes, LATIN1),
            None => self.string_of(&wide(), UTF16),
        }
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
        let string = self.object(string);
        let bytes = string.follow(&VALUE).map_or(&[][..], |value| value.elements::<i8>());
        let byte = |at: usize| bytes[at].get() as u8;
        match string.get(&CODER) {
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
        self.vm.strings.intern(self, string)
    }

    /// The interned string with this text.
    pub fn literal(&mut self, text: &str) -> Result<Handle> {
        self.scope_keeping(|t| t.new_string(text).and_then(|string| t.intern(string)))
    }
}

/// The simplest string table: a map under one lock, which never forgets.
#[derive(Default)]
pub(crate) struct PlainStrings(Mutex<FxHashMap<Box<[u16]>, Handle>>);

impl StringTable for PlainStrings {
    fn intern(&self, t: &mut Thread, string: Handle) -> Result<Handle> {
        let key = t.utf16(string).into();
        let interned = *self.0.lock().entry(key).or_insert_with(|| t.global(string));
        Ok(t.object(interned).handle())
    }
}
