//! Java's text as Rust's `str`, with nothing lost.
//!
//! A Java string is any sequence of 16-bit units, even one with half a surrogate pair, which a
//! `str` cannot hold. So a lone surrogate is *escaped*: it becomes one of the last 2,048
//! private-use characters, U+10F800 to U+10FFFF. A real character from that range is stored as
//! its two halves, each escaped, which keeps the mapping reversible.
//!
//! Class files hold text as *modified UTF-8* (JVMS §4.4.7): each 16-bit unit is encoded on its
//! own, and zero takes two bytes. For nearly all text, that is the same as UTF-8.

use std::borrow::Cow;

use crate::error::{FormatError, Result};

const FIRST_SURROGATE: u32 = 0xD800;
const FIRST_ESCAPE: u32 = 0x10_F800;

fn escape(surrogate: u16) -> char {
    char::from_u32(FIRST_ESCAPE + (u32::from(surrogate) - FIRST_SURROGATE))
        .expect("the escapes end at char::MAX")
}

/// The `String` that stands for these UTF-16 units.
pub fn from_utf16(units: &[u16]) -> String {
    let mut text = String::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(c) if u32::from(c) < FIRST_ESCAPE => text.push(c),
            Ok(c) => text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|&half| escape(half))),
            Err(lone) => text.push(escape(lone.unpaired_surrogate())),
        }
    }
    text
}

/// The UTF-16 units for which `text` stands: the inverse of [`from_utf16`].
pub fn to_utf16(text: &str) -> impl Iterator<Item = u16> + Clone {
    text.chars().flat_map(|c| {
        let mut units = [0; 2];
        let len = match u32::from(c).checked_sub(FIRST_ESCAPE) {
            Some(escaped) => {
                units[0] = (FIRST_SURROGATE + escaped) as u16;
                1
            }
            None => c.encode_utf16(&mut units).len(),
        };
        units.into_iter().take(len)
    })
}

/// Whether every byte is from 1 to 127. It has no early exit, so that it compiles to vector code.
#[inline]
pub(crate) fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |plain, &byte| plain & (byte as i8 > 0))
}

/// Whether UTF-8 and modified UTF-8 agree: they differ on zero and on four-byte characters.
fn same_in_both(text: &str) -> bool {
    text.bytes().all(|byte| byte != 0 && byte < 0xF0)
}

// ANCHOR: decode
/// Decodes modified UTF-8, borrowing it if it is ordinary UTF-8 too.
pub fn from_modified_utf8(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let Ok(text) = str::from_utf8(bytes)
        && same_in_both(text)
    {
        return Ok(Cow::Borrowed(text));
    }
    let low6 = |byte: u8| u16::from(byte & 0x3F);
    let mut units = Vec::with_capacity(bytes.len());
    let mut at = 0;
    while at < bytes.len() {
        let (unit, len) = match bytes[at..] {
            [a @ 0x01..=0x7F, ..] => (u16::from(a), 1),
            [a @ 0xC0..=0xDF, b @ 0x80..=0xBF, ..] => (low6(a) << 6 | low6(b), 2),
            [a @ 0xE0..=0xEF, b @ 0x80..=0xBF, c @ 0x80..=0xBF, ..] => {
                (u16::from(a & 0x0F) << 12 | low6(b) << 6 | low6(c), 3)
            }
            _ => return Err(FormatError::new(at, "Illegal UTF8 string")),
        };
        units.push(unit);
        at += len;
    }
    Ok(Cow::Owned(from_utf16(&units)))
}
// ANCHOR_END: decode

/// Encodes modified UTF-8, borrowing `text` if it is that already.
pub fn to_modified_utf8(text: &str) -> Cow<'_, [u8]> {
    if same_in_both(text) {
        return Cow::Borrowed(text.as_bytes());
    }
    let tail = |bits: u16| 0x80 | (bits & 0x3F) as u8;
    let mut bytes = Vec::with_capacity(text.len() + 2);
    for unit in to_utf16(text) {
        match unit {
            0x01..=0x7F => bytes.push(unit as u8),
            0 | 0x80..=0x7FF => bytes.extend([0xC0 | (unit >> 6) as u8, tail(unit)]),
            _ => bytes.extend([0xE0 | (unit >> 12) as u8, tail(unit >> 6), tail(unit)]),
        }
    }
    Cow::Owned(bytes)
}
