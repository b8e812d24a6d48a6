//! Where each field goes in an object.
//!
//! The specification leaves this to the VM. We pack fields as HotSpot has since Java 15, so an
//! object is the same size on both: largest first, each in the smallest hole that fits it, and
//! references last, where they end up side by side.
//!
//! Invariants: every field is aligned to its own size, and an inherited field keeps its offset.

use std::cmp::Reverse;
use std::ops::Range;

use ch01_classfile::BasicType;

/// The bytes before an object's first field: a mark word and a class pointer.
pub const HEADER_SIZE: u32 = 12;
/// The size of a reference in the heap.
pub const REFERENCE_SIZE: u32 = 4;
/// Every object's address, and so its size, is a multiple of this.
pub const OBJECT_ALIGNMENT: u32 = 8;

/// The shape of a class's instances, or of its block of static fields.
// ANCHOR: layout
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The offset just past the last field.
    end: u32,
    /// Unused bytes before `end`, which a subclass may fill.
    holes: Vec<Range<u32>>,
    /// The offsets of the reference fields, which the collector must follow.
    references: Vec<u32>,
}
// ANCHOR_END: layout

impl Layout {
    /// The layout of `java.lang.Object`: a header and no fields.
    pub fn object() -> Layout {
        Layout::starting_at(HEADER_SIZE)
    }

    /// A layout with no fields, whose first `offset` bytes are taken. Statics extend one.
    pub fn starting_at(offset: u32) -> Layout {
        Layout { end: offset, holes: Vec::new(), references: Vec::new() }
    }

    /// Adds fields to this layout. Returns the new layout and each field's offset, in the order
    /// in which the fields were given.
    // ANCHOR: extend
    pub fn extend(&self, fields: &[BasicType]) -> (Layout, Vec<u32>) {
        let is_reference = |i: usize| fields[i] == BasicType::Reference;
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.sort_by_key(|&i| (is_reference(i), Reverse(field_size(fields[i]))));

        let mut layout = self.clone();
        let mut offsets = vec![0; fields.len()];
        for i in order {
            offsets[i] = layout.place(field_size(fields[i]));
            if is_reference(i) {
                layout.references.push(offsets[i]);
            }
        }
        layout.references.sort_unstable();
        (layout, offsets)
    }
    // ANCHOR_END: extend

    /// Claims `size` aligned bytes, from a hole if one is large enough.
    // ANCHOR: place
    fn place(&mut self, size: u32) -> u32 {
        let fits = |hole: &Range<u32>| hole.start.next_multiple_of(size) + size <= hole.end;
        let best = (0..self.holes.len())
            .filter(|&i| fits(&self.holes[i]))
            .min_by_key(|&i| (self.holes[i].len(), Reverse(self.holes[i].start)));
        let space = match best {
            Some(i) => self.holes.swap_remove(i),
            None => {
                let start = self.end;
                self.end = start.next_multiple_of(size) + size;
                start..self.end
            }
        };
        let offset = space.start.next_multiple_of(size);
        let leftovers = [space.start..offset, offset + size..space.end];
        self.holes.extend(leftovers.into_iter().filter(|hole| !hole.is_empty()));
        offset
    }
    // ANCHOR_END: place

    /// The size of an instance in bytes, with its header and padding.
    pub fn size(&self) -> u32 {
        self.end.next_multiple_of(OBJECT_ALIGNMENT)
    }

    /// The offsets of all reference fields, inherited ones too, in ascending order.
    pub fn references(&self) -> &[u32] {
        &self.references
    }
}

/// The bytes that a field or an array element of this type takes.
pub fn field_size(ty: BasicType) -> u32 {
    match ty {
        BasicType::Long | BasicType::Double => 8,
        BasicType::Int | BasicType::Float => 4,
        BasicType::Short | BasicType::Char => 2,
        BasicType::Reference => REFERENCE_SIZE,
        _ => 1,
    }
}
