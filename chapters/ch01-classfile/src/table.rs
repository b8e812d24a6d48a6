//! A count followed by that many rows: the shape of nearly everything in a class file.

use std::fmt;
use std::marker::PhantomData;

use crate::error::{Result, ensure};
use crate::{Decode, Reader};

/// Annotations can nest without limit, and the Rust stack cannot.
const MAX_DEPTH: u8 = 64;

// ANCHOR: table
/// Rows that stay in the file and are decoded as they are visited.
pub struct Table<'a, T> {
    rows: Reader<'a>,
    len: usize,
    row: PhantomData<fn() -> T>,
}

impl<'a, T: Decode<'a>> Table<'a, T> {
    /// Steps over `len` rows. They have then been read once, so reading them again cannot fail.
    #[inline]
    pub fn of(len: usize, reader: &mut Reader<'a>) -> Result<Self> {
        ensure!(reader.depth < MAX_DEPTH, reader.offset(), "Annotations are nested too deeply");
        let mut scout = *reader;
        scout.depth += 1;
        for _ in 0..len {
            scout.read::<T>()?;
        }
        let rows = reader.split(reader.rest().len() - scout.rest().len())?;
        Ok(Table { rows, len, row: PhantomData })
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Table<'a, T> {
    #[inline]
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let len: u16 = reader.read()?;
        Table::of(len.into(), reader)
    }
}
// ANCHOR_END: table

impl<'a, T: Decode<'a>> Table<'a, T> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The offset of the first row from the start of the file.
    pub fn offset(&self) -> usize {
        self.rows.offset()
    }

    /// The rows, in order.
    #[inline]
    pub fn iter(&self) -> Rows<'a, T> {
        Rows(*self)
    }

    /// The rows, each with its offset from the start of the file.
    #[inline]
    pub fn located(&self) -> impl Iterator<Item = (usize, T)> + use<'a, T> {
        let mut rows = self.iter();
        std::iter::from_fn(move || Some((rows.0.offset(), rows.next()?)))
    }

    /// One row, found by stepping over those before it.
    pub fn get(&self, index: usize) -> Option<T> {
        self.iter().nth(index)
    }
}

impl<T> Clone for Table<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<'_, T> {}

impl<T> Default for Table<'_, T> {
    fn default() -> Self {
        Table { rows: Reader::new(&[]), len: 0, row: PhantomData }
    }
}

impl<'a, T: Decode<'a> + fmt::Debug> fmt::Debug for Table<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

impl<'a, T: Decode<'a>> IntoIterator for Table<'a, T> {
    type Item = T;
    type IntoIter = Rows<'a, T>;

    fn into_iter(self) -> Rows<'a, T> {
        Rows(self)
    }
}

/// The rows of a [`Table`] that have not been visited yet.
#[derive(Clone)]
pub struct Rows<'a, T>(Table<'a, T>);

impl<'a, T: Decode<'a>> Iterator for Rows<'a, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.len = self.0.len.checked_sub(1)?;
        self.0.rows.read().ok()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len, Some(self.0.len))
    }
}

impl<'a, T: Decode<'a>> ExactSizeIterator for Rows<'a, T> {}
