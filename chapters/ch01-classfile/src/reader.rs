//! A cursor over big-endian bytes. Every read of a class file goes through it, so this is the one
//! place that has to notice when a file ends too soon.

use crate::error::{FormatError, Result};

// ANCHOR: reader
/// A position in a class file, and a limit that reads may not pass.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// The bytes not read yet.
    rest: &'a [u8],
    /// How far `rest` is from the start of the file, for error messages.
    offset: u32,
    /// How many tables enclose this position.
    pub(crate) depth: u8,
}
// ANCHOR_END: reader

impl<'a> Reader<'a> {
    /// A reader at the first of `bytes`.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Reader::at(bytes, 0)
    }

    /// A reader that starts `offset` bytes into `bytes`.
    #[inline]
    pub fn at(bytes: &'a [u8], offset: usize) -> Self {
        Reader { rest: bytes.get(offset..).unwrap_or_default(), offset: offset as u32, depth: 0 }
    }

    // ANCHOR: take
    /// Borrows the next `count` bytes and moves past them.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            return Err(self.truncated());
        };
        self.rest = rest;
        self.offset = self.offset.wrapping_add(count as u32);
        Ok(taken)
    }

    /// Reads one value of whichever type the caller wants.
    #[inline]
    pub fn read<T: Decode<'a>>(&mut self) -> Result<T> {
        T::decode(self)
    }
    // ANCHOR_END: take

    /// Splits off a reader of the next `count` bytes alone, and moves past them.
    #[inline]
    pub fn split(&mut self, count: usize) -> Result<Reader<'a>> {
        let start = *self;
        Ok(Reader { rest: self.take(count)?, ..start })
    }

    /// The offset of the next byte from the start of the file.
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset as usize
    }

    /// The bytes not read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[cold]
    fn truncated(&self) -> FormatError {
        FormatError::new(self.offset() + self.rest.len(), "Truncated class file")
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "bytes {}..{}", self.offset, self.offset() + self.rest.len())
    }
}

// ANCHOR: decode
/// Something that can be read from a class file.
pub trait Decode<'a>: Sized {
    /// Reads one, and leaves `reader` just after it.
    fn decode(reader: &mut Reader<'a>) -> Result<Self>;
}

macro_rules! big_endian {
    ($($number:ty),*) => {$(
        impl Decode<'_> for $number {
            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self> {
                let bytes = reader.take(size_of::<Self>())?.try_into();
                Ok(Self::from_be_bytes(bytes.expect("`take` gives all or nothing")))
            }
        }
    )*};
}
big_endian!(u8, u16, u32, i8, i16, i32, i64, f32, f64);
// ANCHOR_END: decode

/// Declares structs whose fields lie in the file in the order in which they are written here.
macro_rules! structures {
    ($($(#[$doc:meta])* pub struct $name:ident $(<$a:lifetime>)? {
        $($(#[$field_doc:meta])* pub $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name $(<$a>)? {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl<'a> $crate::Decode<'a> for $name $(<$a>)? {
            #[inline]
            fn decode(reader: &mut $crate::Reader<'a>) -> $crate::error::Result<Self> {
                Ok($name { $($field: reader.read()?,)* })
            }
        }
    )*};
}
pub(crate) use structures;
