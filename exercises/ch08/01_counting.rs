//! # Counting (warm-up, about 15 minutes)
//!
//! Build the collector that Java did without. In this little heap each object knows how many fields
//! refer to it. Write `store`, which changes a field, keeps the counts right, and frees an object the
//! moment that its count falls to zero.
//!
//! The last test expects your collector to leak. See that it does.
//!
//! - Read:  book/src/ch08/reachability.md
//! - Tests: tests/01_counting.rs
//! - Run:   cargo learn counting
//! - Stuck: cargo learn hint counting

/// An object's place in [`Heap::objects`].
pub type Id = usize;

/// An object with two fields.
#[derive(Debug, Default)]
pub struct Object {
    /// The fields that refer to it.
    pub count: usize,
    /// What it refers to.
    pub fields: [Option<Id>; 2],
}

/// Objects, or `None` where one has been freed.
#[derive(Debug, Default)]
pub struct Heap {
    /// Every object that there has been.
    pub objects: Vec<Option<Object>>,
}

impl Heap {
    /// Makes an object to which nothing refers yet.
    pub fn allocate(&mut self) -> Id {
        self.objects.push(Some(Object::default()));
        self.objects.len() - 1
    }

    /// An object that has not been freed.
    pub fn get(&mut self, id: Id) -> &mut Object {
        self.objects[id].as_mut().unwrap_or_else(|| panic!("object {id} is used after being freed"))
    }

    /// Does `holder.fields[field] = value`, and frees whatever that leaves with a count of zero.
    pub fn store(&mut self, holder: Id, field: usize, value: Option<Id>) {
        todo!("store {value:?} in field {field} of object {holder}")
    }
}

#[path = "tests/01_counting.rs"]
mod tests;
