//! Intrinsics for AES, and for the hash with which GCM signs it. Nearly all of TLS's time goes here.

use std::arch::x86_64::*;
use std::mem::transmute;

use ch03_runtime::heap::Shared;
use ch03_runtime::prelude::*;
use ghash::GHash;
use ghash::universal_hash::UniversalHash;

use super::bulk::{bytes_of, part};
use super::{Table, intrinsics};

const AES: &str = "com/sun/crypto/provider/AESCrypt";
/// The key of each round, as four big-endian words. The library has worked them out.
static KEYS: KnownField<Handle> = KnownField::new(AES, "K");

type Block = [u8; 16];

/// Takes one block through every round. For decrypting, the library puts the last key first.
#[target_feature(enable = "aes,ssse3")]
fn rounds<const DECRYPTS: bool>(keys: Ref<'_>, block: Block) -> Option<Block> {
    let keys = keys.elements::<i32>().as_chunks::<4>().0;
    let (first, middle, last) = match keys {
        [last, first, middle @ ..] if DECRYPTS => (first, middle, last),
        [first, middle @ .., last] => (first, middle, last),
        _ => return None,
    };
    let swap = _mm_set_epi64x(0x0C0D_0E0F_0809_0A0B, 0x0405_0607_0001_0203);
    let load = |[a, b, c, d]: &[_; 4]| {
        let [a, b, c, d] = [a, b, c, d].map(Shared::get);
        _mm_shuffle_epi8(_mm_set_epi32(d, c, b, a), swap)
    };
    // SAFETY: any sixteen bytes are a vector.
    let mut state = _mm_xor_si128(unsafe { transmute::<Block, __m128i>(block) }, load(first));
    for key in middle.iter().map(load) {
        state = if DECRYPTS { _mm_aesdec_si128(state, key) } else { _mm_aesenc_si128(state, key) };
    }
    let key = load(last);
    state =
        if DECRYPTS { _mm_aesdeclast_si128(state, key) } else { _mm_aesenclast_si128(state, key) };
    // SAFETY: and any vector is sixteen bytes.
    Some(unsafe { transmute::<__m128i, Block>(state) })
}

fn crypt<const DECRYPTS: bool>(cipher: Ref<'_>, places: [(Ref<'_>, i32); 2]) -> Option<()> {
    let [(source, from), (target, to)] = places;
    let block = *part(bytes_of(source)?, from, 16)?.first_chunk()?;
    let (keys, target) = (cipher.follow(&KEYS)?, part(target.elements::<i8>(), to, 16)?);
    (is_x86_feature_detected!("aes") && is_x86_feature_detected!("ssse3")).then_some(())?;
    // SAFETY: the processor has these instructions.
    let block = unsafe { rounds::<DECRYPTS>(keys, block) }?;
    target.iter().zip(block).for_each(|(element, byte)| element.set(byte as i8));
    Some(())
}

/// The block that the first two elements of a `long[]` make.
fn block_of(longs: Ref<'_>) -> Option<u128> {
    let [high, low] = longs.elements::<i64>().first_chunk()?;
    Some(u128::from(high.get() as u64) << 64 | u128::from(low.get() as u64))
}

/// Carries a hash on from `state`, which is the same as starting afresh with that mixed in.
fn hash(bytes: &[u8], state: Ref<'_>, key: Ref<'_>) -> Option<()> {
    let (first, rest) = bytes.split_first_chunk()?;
    let mut hash = GHash::new(&block_of(key)?.to_be_bytes().into());
    hash.update_padded(&(u128::from_be_bytes(*first) ^ block_of(state)?).to_be_bytes());
    hash.update_padded(rest);
    let result = u128::from_be_bytes(hash.finalize().into());
    let halves = state.elements::<i64>().iter().zip([result >> 64, result]);
    halves.for_each(|(element, half)| element.set(half as i64));
    Some(())
}

pub(super) fn add(table: &mut Table) {
    intrinsics! { table, AES;
        "implEncryptBlock" => |_, this: Ref, source: Ref, from: i32, target: Ref, to: i32| -> () {
            crypt::<false>(this, [(source, from), (target, to)])
        }
        "implDecryptBlock" => |_, this: Ref, source: Ref, from: i32, target: Ref, to: i32| -> () {
            crypt::<true>(this, [(source, from), (target, to)])
        }
    }
    intrinsics! { table, "com/sun/crypto/provider/GHASH";
        "processBlocks" => |_, bytes: Ref, from: i32, blocks: i32, state: Ref, key: Ref| -> () {
            hash(part(bytes_of(bytes)?, from, blocks.checked_mul(16)?)?, state, key)
        }
    }
}
