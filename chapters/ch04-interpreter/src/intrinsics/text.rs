//! Intrinsics for strings. Booting the library spends a third of its bytecodes hashing them.

use ch03_runtime::prelude::*;

use super::bulk::{bytes_of, common_prefix, part};
use super::{Table, intrinsics};

const STRING: &str = "java/lang/String";
static VALUE: KnownField<Handle> = KnownField::new(STRING, "value");
static CODER: KnownField<i8> = KnownField::new(STRING, "coder");
static HASH: KnownField<i32> = KnownField::new(STRING, "hash");

/// The characters of a string that takes one byte for each. Other strings are left to Java.
#[inline]
fn latin1(string: Ref<'_>) -> Option<&[u8]> {
    string.follow(&VALUE).filter(|_| string.get(&CODER) == 0).and_then(bytes_of)
}

fn hash_code(string: Ref<'_>) -> Option<i32> {
    let known = string.get(&HASH);
    if known != 0 {
        return Some(known);
    }
    let step = |hash: i32, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    let hash = latin1(string)?.iter().fold(0, step);
    string.set(&HASH, hash);
    (hash != 0).then_some(hash)
}

/// Where `search` finds something in the rest of a text, or -1.
fn index_of(text: &[u8], from: i32, search: impl FnOnce(&[u8]) -> Option<usize>) -> i32 {
    let start = from.max(0);
    text.get(start as usize..).and_then(search).map_or(-1, |at| start + at as i32)
}

fn index_of_character(text: &[u8], character: i32, from: i32) -> i32 {
    index_of(text, from, |rest| memchr::memchr(character.try_into().ok()?, rest))
}

/// `String.compareTo`, for two strings whose characters take `N` bytes.
fn compare<const N: usize>(a: &[u8], b: &[u8]) -> i32 {
    let (at, a, b) = (common_prefix(a, b) / N, a.as_chunks::<N>().0, b.as_chunks::<N>().0);
    let value = |bytes: &[u8; N]| bytes.iter().rev().fold(0, |high, &it| high << 8 | i32::from(it));
    a.get(at).zip(b.get(at)).map_or(a.len() as i32 - b.len() as i32, |(a, b)| value(a) - value(b))
}

fn count_positives(bytes: Ref<'_>, from: i32, count: i32) -> Option<i32> {
    let bytes = part(bytes_of(bytes)?, from, count)?;
    Some(if bytes.is_ascii() {
        count
    } else {
        bytes.iter().take_while(|it| it.is_ascii()).count() as i32
    })
}

pub(super) fn add(table: &mut Table) {
    intrinsics! { table, STRING;
        "hashCode" => |_, this: Ref| -> i32 { hash_code(this) }
        "length" => |_, this: Ref| -> i32 { Some(latin1(this)?.len() as i32) }
        "charAt" => |_, this: Ref, index: i32| -> u16 {
            latin1(this)?.get(index as usize).map(|&byte| byte.into())
        }
        "equals" => |_, this: Ref, other: Ref| -> bool {
            if this == other || this.class() != other.class() {
                return Some((this == other).into());
            }
            let [a, b] = [this, other].map(|it| Some((it.get(&CODER), bytes_of(it.follow(&VALUE)?)?)));
            Some(a? == b?)
        }
        "startsWith(Ljava/lang/String;I)Z" => |_, this: Ref, prefix: Ref, at: i32| -> bool {
            let (rest, prefix) = (latin1(this)?.get(at as usize..)?, latin1(prefix)?);
            Some(rest.starts_with(prefix))
        }
        "indexOf(II)I" => |_, this: Ref, character: i32, from: i32| -> i32 {
            Some(index_of_character(latin1(this)?, character, from))
        }
    }
    intrinsics! { table, "java/lang/StringLatin1";
        "compareTo([B[B)I" => |_, a: Ref, b: Ref| -> i32 { Some(compare::<1>(bytes_of(a)?, bytes_of(b)?)) }
        "indexOfChar" => |_, text: Ref, character: i32, from: i32, end: i32| -> i32 {
            Some(index_of_character(part(bytes_of(text)?, 0, end)?, character, from))
        }
        "indexOf([BI[BII)I" => |_, text: Ref, end: i32, word: Ref, length: i32, from: i32| -> i32 {
            let (text, word) = (part(bytes_of(text)?, 0, end)?, part(bytes_of(word)?, 0, length)?);
            Some(index_of(text, from, |rest| memchr::memmem::find(rest, word)))
        }
        "inflate([BI[CII)V" => |_, source: Ref, from: i32, target: Ref, to: i32, count: i32| -> () {
            let source = part(bytes_of(source)?, from, count)?;
            let pairs = source.iter().zip(part(target.elements::<u16>(), to, count)?);
            pairs.for_each(|(&byte, character)| character.set(byte.into()));
            Some(())
        }
    }
    intrinsics! { table, "java/lang/StringUTF16";
        "compareTo([B[B)I" => |_, a: Ref, b: Ref| -> i32 { Some(compare::<2>(bytes_of(a)?, bytes_of(b)?)) }
        "compress([CI[BII)I" => |_, source: Ref, from: i32, target: Ref, to: i32, count: i32| -> i32 {
            let source = part(source.elements::<u16>(), from, count)?;
            for (character, byte) in source.iter().zip(part(target.elements::<i8>(), to, count)?) {
                byte.set(u8::try_from(character.get()).ok()? as i8);
            }
            Some(count)
        }
    }
    intrinsics! { table, "java/lang/StringCoding";
        "countPositives" => |_, bytes: Ref, from: i32, count: i32| -> i32 {
            count_positives(bytes, from, count)
        }
        "hasNegatives" => |_, bytes: Ref, from: i32, count: i32| -> bool {
            Some(count_positives(bytes, from, count)? < count)
        }
    }
}
