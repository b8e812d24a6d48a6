//! The constant pool: every name, type and literal that a class mentions, by number.
//!
//! Entries differ in size, so the only way to find the last is to step over all the others. We do
//! that once, note where each begins, and decode an entry only when it is asked for.

use std::borrow::Cow;

pub use crate::constant::{Constant, HandleKind, MemberKind, MemberRef, tag};
use crate::error::{FormatError, Result, ensure};
use crate::{Reader, text};

/// Where the pool's count lies in every class file.
const COUNT_OFFSET: usize = 8;

// ANCHOR: pool
/// The constants of one class.
#[derive(Clone)]
pub struct ConstantPool<'a> {
    /// The whole class file.
    bytes: &'a [u8],
    /// Where each entry's tag is, or zero for an index that names no entry.
    offsets: Box<[u32]>,
    /// The few `Utf8` entries that Rust cannot borrow as they stand, in order of index.
    decoded: Vec<(u16, Box<str>)>,
}
// ANCHOR_END: pool

impl<'a> ConstantPool<'a> {
    // ANCHOR: parse
    pub(crate) fn parse(bytes: &'a [u8], reader: &mut Reader<'a>) -> Result<Self> {
        let count = usize::from(reader.read::<u16>()?);
        ensure!(count >= 1, COUNT_OFFSET, "Illegal constant pool size {count}");
        let mut pool = ConstantPool { bytes, offsets: vec![0; count].into(), decoded: Vec::new() };
        let mut index = 1;
        while index < count {
            let at = reader.offset();
            pool.offsets[index] = at as u32;
            let kind: u8 = reader.read()?;
            let size = match kind {
                tag::UTF8 => reader.read::<u16>()?.into(),
                tag::CLASS | tag::STRING | tag::METHOD_TYPE | tag::MODULE | tag::PACKAGE => 2,
                tag::METHOD_HANDLE => 3,
                tag::INTEGER | tag::FLOAT | tag::DYNAMIC | tag::INVOKE_DYNAMIC => 4,
                tag::FIELDREF | tag::METHODREF | tag::INTERFACE_METHODREF => 4,
                tag::NAME_AND_TYPE => 4,
                tag::LONG | tag::DOUBLE => 8,
                _ => return Err(FormatError::new(at, format!("Unknown constant tag {kind}"))),
            };
            let body = reader.take(size)?;
            if kind == tag::UTF8 && !text::is_plain_ascii(body) {
                pool.decode_text(index as u16, body)?;
            }
            // A long or a double uses up two indexes.
            index += if matches!(kind, tag::LONG | tag::DOUBLE) { 2 } else { 1 };
        }
        ensure!(index == count, reader.offset() - 9, "Invalid constant pool entry {}", count - 1);
        Ok(pool)
    }
    // ANCHOR_END: parse

    fn decode_text(&mut self, index: u16, body: &[u8]) -> Result<()> {
        match text::from_modified_utf8(body) {
            Ok(Cow::Borrowed(_)) => {}
            Ok(Cow::Owned(text)) => self.decoded.push((index, text.into())),
            Err(error) => {
                let at = self.offset(index) + 3 + error.offset();
                return Err(FormatError::new(at, "Illegal UTF8 string in constant pool"));
            }
        }
        Ok(())
    }

    /// The file's `constant_pool_count`: one more than the highest index.
    #[inline]
    #[allow(clippy::len_without_is_empty, reason = "index zero is always counted")]
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    /// The indexes that name entries: not zero, nor the second half of a long or double.
    pub fn indexes(&self) -> impl Iterator<Item = u16> {
        (1..self.len() as u16).filter(|&index| self.offset(index) != 0)
    }

    /// Where an entry begins in the file, or zero if there is no such entry.
    #[inline]
    pub fn offset(&self, index: u16) -> usize {
        self.offsets.get(usize::from(index)).map_or(0, |&offset| offset as usize)
    }

    /// An entry's [`tag`], if there is such an entry.
    #[inline]
    pub fn tag(&self, index: u16) -> Option<u8> {
        let at = self.offset(index);
        (at != 0).then(|| self.bytes[at])
    }

    /// A reader of what follows the tag of an entry that must be of one kind.
    #[inline]
    fn body(&self, index: u16, kind: u8, wanted: &str) -> Result<Reader<'a>> {
        if self.tag(index) != Some(kind) {
            return Err(self.mismatch(index, wanted));
        }
        Ok(self.after_tag(index))
    }

    #[inline]
    fn after_tag(&self, index: u16) -> Reader<'a> {
        Reader::at(self.bytes, self.offset(index) + 1)
    }

    #[cold]
    pub(crate) fn mismatch(&self, index: u16, wanted: &str) -> FormatError {
        let message = format!("Invalid constant pool index {index} (expected {wanted})");
        FormatError::new(self.offset(index).max(COUNT_OFFSET), message)
    }

    /// The first two-byte numbers after the tag of an entry whose kind the caller knows.
    #[inline]
    pub(crate) fn operands<const N: usize>(&self, index: u16) -> Result<[u16; N]> {
        let (mut body, mut operands) = (self.after_tag(index), [0; N]);
        for operand in &mut operands {
            *operand = body.read()?;
        }
        Ok(operands)
    }

    /// The `Utf8` entries that are not UTF-8.
    pub(crate) fn decoded(&self) -> impl Iterator<Item = (u16, &str)> {
        self.decoded.iter().map(|(index, text)| (*index, &**text))
    }

    /// Decodes one entry.
    pub fn get(&self, index: u16) -> Result<Constant<'_>> {
        use Constant::*;
        let kind = self.tag(index).ok_or_else(|| self.mismatch(index, "a constant"))?;
        let r = &mut self.after_tag(index);
        let mut member = |kind| Ok(Member { kind, class: r.read()?, name_and_type: r.read()? });
        Ok(match kind {
            tag::FIELDREF => return member(MemberKind::Field),
            tag::METHODREF => return member(MemberKind::Method),
            tag::INTERFACE_METHODREF => return member(MemberKind::InterfaceMethod),
            tag::UTF8 => Utf8(self.utf8(index)?),
            tag::INTEGER => Integer(r.read()?),
            tag::FLOAT => Float(r.read()?),
            tag::LONG => Long(r.read()?),
            tag::DOUBLE => Double(r.read()?),
            tag::CLASS => Class(r.read()?),
            tag::STRING => String(r.read()?),
            tag::NAME_AND_TYPE => NameAndType { name: r.read()?, descriptor: r.read()? },
            tag::METHOD_HANDLE => MethodHandle { kind: r.read()?, member: r.read()? },
            tag::METHOD_TYPE => MethodType(r.read()?),
            tag::DYNAMIC => Dynamic { bootstrap: r.read()?, name_and_type: r.read()? },
            tag::INVOKE_DYNAMIC => InvokeDynamic { bootstrap: r.read()?, name_and_type: r.read()? },
            tag::MODULE => Module(r.read()?),
            _ => Package(r.read()?),
        })
    }

    /// The bytes of a `Utf8` entry as they are in the file, which is quicker than [`Self::utf8`].
    #[inline]
    pub fn utf8_bytes(&self, index: u16) -> Result<&'a [u8]> {
        let mut body = self.body(index, tag::UTF8, "Utf8")?;
        let len: u16 = body.read()?;
        body.take(len.into())
    }

    /// The text of a `Utf8` entry. It keeps its address even if the pool is moved.
    #[inline]
    pub fn utf8(&self, index: u16) -> Result<&str> {
        str::from_utf8(self.utf8_bytes(index)?).or_else(|_| {
            let found = self.decoded.binary_search_by_key(&index, |entry| entry.0);
            found.map(|at| &*self.decoded[at].1).map_err(|_| self.mismatch(index, "Utf8"))
        })
    }

    /// The text of a `String` entry.
    pub fn string(&self, index: u16) -> Result<&str> {
        self.utf8(self.body(index, tag::STRING, "String")?.read()?)
    }

    // ANCHOR: follow
    /// The name in a `Class` entry: `java/lang/String`, or a descriptor if it is an array.
    #[inline]
    pub fn class_name(&self, index: u16) -> Result<&str> {
        self.utf8(self.body(index, tag::CLASS, "Class")?.read()?)
    }

    /// The name and the descriptor in a `NameAndType` entry.
    #[inline]
    pub fn name_and_type(&self, index: u16) -> Result<(&str, &str)> {
        let mut body = self.body(index, tag::NAME_AND_TYPE, "NameAndType")?;
        Ok((self.utf8(body.read()?)?, self.utf8(body.read()?)?))
    }

    /// Follows a `Fieldref`, `Methodref` or `InterfaceMethodref` down to its three strings.
    pub fn member_ref(&self, index: u16) -> Result<MemberRef<'_>> {
        let Constant::Member { kind, class, name_and_type } = self.get(index)? else {
            return Err(self.mismatch(index, "a field or method"));
        };
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Ok(MemberRef { kind, class_index: class, class: self.class_name(class)?, name, descriptor })
    }
    // ANCHOR_END: follow
}

impl std::fmt::Debug for ConstantPool<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.indexes().map(|index| (index, self.get(index)))).finish()
    }
}
