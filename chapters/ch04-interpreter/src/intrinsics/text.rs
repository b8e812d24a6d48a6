//! Intrinsics for strings. Booting the library spends a third of its bytecodes hashing them.

use ch03_runtime::heap::Shared;
use ch03_runtime::prelude::*;

use super::{Table, intrinsics};

const STRING: &str = "java/lang/String";
static VALUE: KnownField<Handle> = KnownField::new(STRING, "value");
static CODER: KnownField<i8> = KnownField::new(STRING, "coder");
static HASH: KnownField<i32> = KnownField::new(STRING, "hash");

type Bytes<'t> = &'t [Shared<i8>];

/// The characters of a string that takes one byte for each. Other strings are left to Java.
#[inline]
fn latin1(string: Ref<'_>) -> Option<Bytes<'_>> {
    string.follow(&VALUE).filter(|_| string.get(&CODER) == 0).map(Ref::elements)
}

#[inline]
fn part<T>(all: &[T], from: i32, count: i32) -> Option<&[T]> {
    all.get(usize::try_from(from).ok()?..)?.get(..usize::try_from(count).ok()?)
}

fn unsigned(byte: &Shared<i8>) -> u8 {
    byte.get() as u8
}

fn common_prefix(a: Bytes<'_>, b: Bytes<'_>) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a.get() == b.get()).count()
}

fn hash_code(string: Ref<'_>) -> Option<i32> {
    let known = string.get(&HASH);
    if known != 0 {
        return Some(known);
    }
    let step = |hash: i32, byte| hash.wrapping_mul(31).wrapping_add(unsigned(byte).into());
    let hash = latin1(string)?.iter().fold(0, step);
    string.set(&HASH, hash);
    (hash != 0).then_some(hash)
}

fn index_of(text: Bytes<'_>, character: i32, from: i32) -> i32 {
    let is_it = |byte| i32::from(unsigned(byte)) == character;
    let start = from.max(0);
    text.iter().skip(start as usize).position(is_it).map_or(-1, |at| start + at as i32)
}

fn count_positives(bytes: Ref<'_>, from: i32, count: i32) -> Option<i32> {
    Some(part(bytes.elements::<i8>(), from, count)?.iter().take_while(|it| it.get() >= 0).count()
        as i32)
}

pub(super) fn add(table: &mut Table) {
    intrinsics! { table, STRING;
        "hashCode" => |_, this: Ref| -> i32 { hash_code(this) }
        "length" => |_, this: Ref| -> i32 { Some(latin1(this)?.len() as i32) }
        "charAt" => |_, this: Ref, index: i32| -> u16 {
            latin1(this)?.get(index as usize).map(|byte| unsigned(byte).into())
        }
        "equals" => |_, this: Ref, other: Ref| -> bool {
            if this == other || this.class() != other.class() {
                return Some((this == other).into());
            }
            let (a, b) = (latin1(this)?, latin1(other)?);
            Some(a.len() == b.len() && common_prefix(a, b) == a.len())
        }
        "startsWith(Ljava/lang/String;I)Z" => |_, this: Ref, prefix: Ref, at: i32| -> bool {
            let (rest, prefix) = (latin1(this)?.get(at as usize..)?, latin1(prefix)?);
            Some(common_prefix(rest, prefix) == prefix.len())
        }
        "indexOf(II)I" => |_, this: Ref, character: i32, from: i32| -> i32 {
            Some(index_of(latin1(this)?, character, from))
        }
    }
    intrinsics! { table, "java/lang/StringLatin1";
        "compareTo([B[B)I" => |_, a: Ref, b: Ref| -> i32 {
            let (a, b) = (a.elements(), b.elements());
            let at = common_prefix(a, b);
            Some(match a.get(at).zip(b.get(at)) {
                Some((a, b)) => i32::from(unsigned(a)) - i32::from(unsigned(b)),
                None => a.len() as i32 - b.len() as i32,
            })
        }
        "inflate([BI[CII)V" => |_, source: Ref, from: i32, target: Ref, to: i32, count: i32| -> () {
            let source = part(source.elements::<i8>(), from, count)?;
            let pairs = source.iter().zip(part(target.elements::<u16>(), to, count)?);
            pairs.for_each(|(byte, character)| character.set(unsigned(byte).into()));
            Some(())
        }
    }
    intrinsics! { table, "java/lang/StringUTF16";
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
