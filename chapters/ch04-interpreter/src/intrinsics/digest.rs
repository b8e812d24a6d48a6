//! Intrinsics for checksums and digests, for which most processors have special instructions.

use ch03_runtime::heap::Primitive;
use ch03_runtime::prelude::*;
use sha2::block_api::{compress256, compress512};

use super::bulk::{bytes_of, part};
use super::{Table, intrinsics};

const SHA1: &str = "sun/security/provider/SHA";
const SHA256: &str = "sun/security/provider/SHA2";
const SHA512: &str = "sun/security/provider/SHA5";
static SHA1_STATE: KnownField<Handle> = KnownField::new(SHA1, "state");
static SHA256_STATE: KnownField<Handle> = KnownField::new(SHA256, "state");
static SHA512_STATE: KnownField<Handle> = KnownField::new(SHA512, "state");

/// Mixes one block into the words of a digest's `state`.
fn compress<Signed: Primitive, Word, const WORDS: usize, const BYTES: usize>(
    (state, bytes, from): (Ref<'_>, Ref<'_>, i32),
    to_word: fn(Signed) -> Word,
    from_word: fn(Word) -> Signed,
    mix: fn(&mut [Word; WORDS], &[[u8; BYTES]]),
) -> Option<()> {
    let elements = state.elements::<Signed>().first_chunk::<WORDS>()?;
    let mut words = elements.each_ref().map(|element| to_word(element.get()));
    mix(&mut words, part(bytes_of(bytes)?, from, BYTES as i32)?.as_chunks().0);
    elements.iter().zip(words).for_each(|(element, word)| element.set(from_word(word)));
    Some(())
}

pub(super) fn add(table: &mut Table) {
    macro_rules! digests {
        ($($class:ident, $state:ident: $signed:ty, $word:ty => $mix:path;)*) => {$(
            intrinsics! { table, $class;
                "implCompress0" => |_, this: Ref, bytes: Ref, from: i32| -> () {
                    let operands = (this.follow(&$state)?, bytes, from);
                    compress(operands, <$signed>::cast_unsigned, <$word>::cast_signed, $mix)
                }
            }
        )*};
    }
    digests! {
        SHA1, SHA1_STATE: i32, u32 => sha1::block_api::compress;
        SHA256, SHA256_STATE: i32, u32 => compress256;
        SHA512, SHA512_STATE: i64, u64 => compress512;
    }
    intrinsics! { table, "java/util/zip/CRC32";
        "updateBytes0" => |_, sum: i32, bytes: Ref, from: i32, count: i32| -> i32 {
            Some(zlib_rs::crc32::crc32(sum as u32, part(bytes_of(bytes)?, from, count)?) as i32)
        }
    }
    intrinsics! { table, "java/util/zip/Adler32";
        "updateBytes" => |_, sum: i32, bytes: Ref, from: i32, count: i32| -> i32 {
            Some(zlib_rs::adler32::adler32(sum as u32, part(bytes_of(bytes)?, from, count)?) as i32)
        }
    }
    // This class keeps its sum inverted until it is asked for it.
    intrinsics! { table, "java/util/zip/CRC32C";
        "updateBytes" => |_, sum: i32, bytes: Ref, from: i32, end: i32| -> i32 {
            let bytes = part(bytes_of(bytes)?, from, end.checked_sub(from)?)?;
            Some(!crc32c::crc32c_append(!sum as u32, bytes) as i32)
        }
    }
}
