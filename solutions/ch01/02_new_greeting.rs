//! Solution: changing a string literal in a compiled class.

use ch01_classfile::{ClassFile, FormatError, text};

/// A copy of a class file in which the string literal `old` has become `new`.
pub fn replace_literal(bytes: &[u8], old: &str, new: &str) -> Result<Vec<u8>, FormatError> {
    let class = ClassFile::parse(bytes)?;
    // The pool's count is at byte 8. Eight bytes lie between the pool and the first interface.
    let pool_end = class.interfaces.offset() - 8;
    let new = text::to_modified_utf8(new);
    // SOLUTION
    let pool = &class.pool;
    let (index, mut copy) = (pool.len() as u16, bytes.to_vec());
    let literals: Vec<_> = pool.indexes().filter(|&it| pool.string(it) == Ok(old)).collect();
    if literals.is_empty() {
        return Ok(copy);
    }
    let (Some(count), Ok(length)) = (index.checked_add(1), u16::try_from(new.len())) else {
        return Err(FormatError::new(pool_end, "The new text does not fit in the pool"));
    };
    for literal in literals {
        copy[pool.offset(literal) + 1..][..2].copy_from_slice(&index.to_be_bytes());
    }
    copy[8..10].copy_from_slice(&count.to_be_bytes());
    let entry = [&[1][..], &length.to_be_bytes(), &new].concat();
    copy.splice(pool_end..pool_end, entry);
    Ok(copy)
    // STARTER
    // todo!("replace {old:?} with {new:?} in a pool that ends at {pool_end}")
    // END
}

#[path = "../../exercises/ch01/tests/02_new_greeting.rs"]
mod tests;
