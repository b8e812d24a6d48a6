//! Which strings may be names and descriptors (JVMS §4.2, §4.3).

use crate::{FieldType, MethodDescriptor, Version};

/// What a `Utf8` entry is being used as. One entry may be used as several things.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    ClassName,
    FieldName,
    MethodName,
    FieldDescriptor,
    MethodDescriptor,
}

impl Role {
    pub fn allows(self, text: &str, version: Version) -> bool {
        let legal_type = |it: FieldType| {
            it.element().class_name().is_none_or(|name| is_class_name(name, version))
        };
        match self {
            Role::ClassName if !text.starts_with('[') => is_class_name(text, version),
            Role::ClassName | Role::FieldDescriptor => {
                FieldType::parse(text).is_some_and(legal_type)
            }
            Role::FieldName => is_name(text.as_bytes(), version),
            Role::MethodName if text.contains(['<', '>']) => matches!(text, "<init>" | "<clinit>"),
            Role::MethodName => is_name(text.as_bytes(), version),
            Role::MethodDescriptor => MethodDescriptor::parse(text)
                .is_some_and(|it| it.parameters().chain(it.return_type()).all(legal_type)),
        }
    }

    /// HotSpot's words for it.
    pub fn noun(self) -> &'static str {
        ["class name", "field name", "method name", "field signature", "method signature"]
            [self as usize]
    }
}

// ANCHOR: name
/// Whether this may name a field, a method, or one part of a class.
fn is_name(name: &[u8], version: Version) -> bool {
    if version.since(5) {
        // Anything goes, apart from the format's own punctuation.
        !name.is_empty() && !name.iter().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
    } else {
        name.first().is_some_and(|first| !first.is_ascii_digit()) && is_identifier(name)
    }
}
// ANCHOR_END: name

/// Before Java 5, names were Java identifiers. We take every character past ASCII for a letter.
fn is_identifier(name: &[u8]) -> bool {
    name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..))
}

fn is_class_name(name: &str, version: Version) -> bool {
    let mut parts = name.as_bytes().split(|&byte| byte == b'/');
    // The old rule lets a digit follow a slash.
    let later = |part: &[u8]| is_name(part, version) || (!part.is_empty() && is_identifier(part));
    parts.next().is_some_and(|first| is_name(first, version)) && parts.all(later)
}
