//! The smallest shared library that the dynamic linker will take for `libjvm.so`.
//!
//! It is little more than a table of names and addresses. The addresses are *absolute*: they lead
//! out of the library, to functions in the running program.
//!
//! ```text
//! | headers | code | symbols | hash table | versions | names | dynamic section |
//! ```

/// The name by which the JDK's libraries ask for the VM.
const SONAME: &str = "libjvm.so";
/// The version that they want of each symbol.
const VERSION: &str = "SUNWprivate_1.1";

const HEADERS: usize = 64 + 4 * 56;
const PAGE: usize = 4096;

/// What a symbol stands for.
pub enum Target {
    /// A function that is already in memory.
    Address(*const ()),
    /// Machine code, which goes in the library.
    Code(Vec<u8>),
}

/// Appends numbers to a `Vec<u8>`, each in the width of its type.
macro_rules! put {
    ($bytes:expr; $($number:expr),*) => {{ $($bytes.extend($number.to_le_bytes());)* }};
}

/// Writes a library that exports these symbols.
pub fn write(symbols: &[(&str, Target)]) -> Vec<u8> {
    let mut file = vec![0; HEADERS];
    let mut names = vec![0];
    let mut name = |text: &str| {
        let offset = names.len() as u32;
        names.extend(text.bytes().chain([0]));
        offset
    };

    // ANCHOR: symbols
    let mut table = vec![0; 24]; // the first symbol is always blank
    for (symbol, target) in symbols {
        let (section, value) = match target {
            Target::Address(address) => (SHN_ABS, *address as u64),
            Target::Code(code) => (1, append(&mut file, code)),
        };
        put!(table; name(symbol), GLOBAL_FUNCTION, section, value, 0u64);
    }
    // ANCHOR_END: symbols

    // Version 1 is the library itself, and every symbol has version 2.
    let (soname, mut definitions) = (name(SONAME), Vec::new());
    put!(definitions; 1u16, 1u16, 1u16, 1u16, hash(SONAME), 20u32, 28u32, soname, 0u32);
    put!(definitions; 1u16, 0u16, 2u16, 1u16, hash(VERSION), 20u32, 0u32, name(VERSION), 0u32);
    let versions = [vec![0, 0], [2, 0].repeat(symbols.len())].concat();

    let entries: [(u64, u64); 10] = [
        (DT_SONAME, soname.into()),
        (DT_SYMTAB, append(&mut file, &table)),
        (DT_SYMENT, 24),
        (DT_HASH, append(&mut file, &hash_table(symbols))),
        (DT_VERSYM, append(&mut file, &versions)),
        (DT_VERDEF, append(&mut file, &definitions)),
        (DT_VERDEFNUM, 2),
        (DT_STRTAB, append(&mut file, &names)),
        (DT_STRSZ, names.len() as u64),
        (0, 0),
    ];
    let dynamic = append(&mut file, &[]);
    entries.iter().for_each(|(tag, value)| put!(file; tag, value));
    let headers = headers(dynamic, file.len());
    file[..HEADERS].copy_from_slice(&headers);
    file
}

const SHN_ABS: u16 = 0xfff1;
const GLOBAL_FUNCTION: u16 = 0x12;
const DT_HASH: u64 = 4;
const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_STRSZ: u64 = 10;
const DT_SYMENT: u64 = 11;
const DT_SONAME: u64 = 14;
const DT_VERSYM: u64 = 0x6fff_fff0;
const DT_VERDEF: u64 = 0x6fff_fffc;
const DT_VERDEFNUM: u64 = 0x6fff_fffd;

/// Adds an aligned part to the file, and returns where it went.
fn append(file: &mut Vec<u8>, part: &[u8]) -> u64 {
    let start = file.len().next_multiple_of(8);
    file.resize(start, 0);
    file.extend(part);
    start as u64
}

/// The file's header, and the four that say how to map it. It is mapped twice: once to be run,
/// and once more, just above, so that the linker may write to the dynamic section.
fn headers(dynamic: u64, size: usize) -> Vec<u8> {
    use libc::{PF_R, PF_W, PF_X, PT_DYNAMIC, PT_GNU_STACK, PT_LOAD};
    let (size, above) = (size as u64, size.next_multiple_of(PAGE) as u64);
    let mut bytes = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    put!(bytes; libc::ET_DYN, libc::EM_X86_64, 1u32, 0u64, 64u64, 0u64, 0u32);
    put!(bytes; 64u16, 56u16, 4u16, 64u16, 0u16, 0u16);
    for (kind, access, offset, address, size) in [
        (PT_LOAD, PF_R | PF_X, 0, 0, size),
        (PT_LOAD, PF_R | PF_W, 0, above, size),
        (PT_DYNAMIC, PF_R | PF_W, dynamic, above + dynamic, size - dynamic),
        // Without this, the linker would make every thread's stack executable.
        (PT_GNU_STACK, PF_R | PF_W, 0, 0, 0),
    ] {
        let alignment = if kind == PT_LOAD { PAGE as u64 } else { 8 };
        put!(bytes; kind, access, offset, address, address, size, size, alignment);
    }
    bytes
}

/// For each bucket its first symbol, and for each symbol the next in its bucket.
fn hash_table(symbols: &[(&str, Target)]) -> Vec<u8> {
    let count = symbols.len() + 1;
    let (mut buckets, mut chains) = (vec![0; count], vec![0; count]);
    for (index, (name, _)) in (1..).zip(symbols) {
        chains[index] = std::mem::replace(&mut buckets[hash(name) as usize % count], index);
    }
    let words = [count, count].into_iter().chain(buckets).chain(chains);
    words.flat_map(|word| (word as u32).to_le_bytes()).collect()
}

/// The hash function that the System V ABI prescribes.
fn hash(name: &str) -> u32 {
    name.bytes().fold(0, |hash: u32, byte| {
        let hash = (hash << 4).wrapping_add(byte.into());
        (hash ^ (hash >> 24 & 0xf0)) & 0x0fff_ffff
    })
}
