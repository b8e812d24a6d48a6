//! Format checking (JVMS §4.8): the rules that a well-framed file can still break.
//!
//! These are the rules that need nothing but the one file. Where HotSpot forgives something that
//! the specification forbids, so do we, since programs have come to rely on it.
//!
//! The work is linear in the size of the file. That takes some care, because a single 64 KiB
//! string may be used by thousands of entries: whatever we learn about one is kept in [`Known`].

mod attributes;
mod class;
mod code;
mod flags;
mod members;
mod names;
mod pool;

use std::collections::HashMap;

use crate::error::{ErrorKind, FormatError, Result, ensure};
use crate::{Access, ClassFile, ConstantPool, Version};
use names::Role;

impl ClassFile<'_> {
    // ANCHOR: check
    /// Checks the file's format. Whether a VM accepts its version is for [`Version::check`] to
    /// say, and the instructions are left to the verifier.
    pub fn check(&self) -> Result<()> {
        refuse_module(self.access, self.version, self.access_offset())?;
        let mut checker = Checker::new(self);
        checker.constants()?;
        checker.supertypes()?;
        checker.fields()?;
        checker.methods()?;
        checker.class_attributes()
    }
    // ANCHOR_END: check

    /// Where `access` is: four two-byte numbers before the first interface.
    pub(crate) fn access_offset(&self) -> usize {
        self.interfaces.offset().saturating_sub(8)
    }
}

fn refuse_module(access: Access, version: Version, at: usize) -> Result<()> {
    if access.contains(Access::MODULE) && version.since(9) {
        let message = "is not a class because access_flag ACC_MODULE is set";
        return Err(FormatError::new(at, message).with_kind(ErrorKind::NotAClass));
    }
    Ok(())
}

/// What has been worked out about one `Utf8` entry.
#[derive(Clone, Copy, Default)]
struct Known {
    /// A bit for each [`Role`] in which it is legal.
    roles: u8,
    /// The first entry seen with the same text, or zero.
    first: u16,
    /// For a method descriptor, the slots that its parameters take.
    slots: Option<u16>,
}

struct Checker<'f, 'a> {
    file: &'f ClassFile<'a>,
    pool: &'f ConstantPool<'a>,
    version: Version,
    known: Vec<Known>,
    first_with_text: HashMap<&'a [u8], u16>,
}

impl<'f, 'a> Checker<'f, 'a> {
    fn new(file: &'f ClassFile<'a>) -> Self {
        Checker {
            file,
            pool: &file.pool,
            version: file.version,
            known: vec![Known::default(); file.pool.len()],
            first_with_text: HashMap::with_capacity(2 * file.methods.len()),
        }
    }

    /// Demands that the index found at offset `at` names an entry with this tag.
    #[inline]
    fn expect(&self, index: u16, tag: u8, at: usize, what: &str) -> Result<()> {
        let found = self.pool.tag(index);
        ensure!(found == Some(tag), at, "Invalid constant pool index {index} for {what}");
        Ok(())
    }

    /// The same, where zero means that there is none.
    fn expect_or_zero(&self, index: u16, tag: u8, at: usize, what: &str) -> Result<()> {
        if index == 0 { Ok(()) } else { self.expect(index, tag, at, what) }
    }

    // ANCHOR: text
    /// Demands text that is legal in `role`, and returns it.
    fn text(&mut self, index: u16, role: Role, at: usize) -> Result<&'a [u8]> {
        self.expect(index, crate::pool::tag::UTF8, at, role.noun())?;
        let (roles, bit) = (&mut self.known[usize::from(index)].roles, 1 << role as u8);
        if *roles & bit == 0 {
            let text = self.pool.utf8(index)?;
            ensure!(role.allows(text, self.version), at, "Illegal {} \"{text}\"", role.noun());
            *roles |= bit;
        }
        self.pool.utf8_bytes(index)
    }
    // ANCHOR_END: text

    /// One number for all the `Utf8` entries with this one's text, since a pool may repeat itself.
    fn identity(&mut self, index: u16) -> Result<u16> {
        let text = self.pool.utf8_bytes(index)?;
        let first = &mut self.known[usize::from(index)].first;
        if *first == 0 {
            *first = *self.first_with_text.entry(text).or_insert(index);
        }
        Ok(*first)
    }
}

/// Sorts `rows`, and finds the later of two that have one key.
fn find_duplicate<K: Ord + Copy, V: Ord + Copy>(rows: &mut [(K, V)]) -> Option<(K, V)> {
    rows.sort_unstable();
    rows.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1])
}
