//! The name that a native method has in C.

use std::fmt::Write;

use ch01_classfile::text::to_utf16;

// ANCHOR: symbols
/// The two symbols that may implement a method: the short one, and the long one that tells
/// overloads apart. There are none if the names cannot be spelt in C without ambiguity.
pub fn symbols(class: &str, method: &str, descriptor: &str) -> Option<[String; 2]> {
    let (parameters, _) = descriptor.strip_prefix('(')?.split_once(')')?;
    let short = format!("Java_{}_{}", escape(class)?, escape(method)?);
    let long = format!("{short}__{}", escape(parameters)?);
    Some([short, long])
}

fn escape(name: &str) -> Option<String> {
    // No Java name starts with a digit, which is what leaves `_0` to `_3` free to be escapes.
    if name.split('/').any(|part| part.starts_with(['0', '1', '2', '3'])) {
        return None;
    }
    let mut escaped = String::with_capacity(name.len());
    for unit in to_utf16(name) {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() => escaped.push(byte.into()),
            Ok(b'/') => escaped += "_",
            Ok(b'_') => escaped += "_1",
            Ok(b';') => escaped += "_2",
            Ok(b'[') => escaped += "_3",
            _ => _ = write!(escaped, "_0{unit:04x}"),
        }
    }
    Some(escaped)
}
// ANCHOR_END: symbols
