//! Solution: a heap that frees an object when the last reference to it goes.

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
        // SOLUTION
        if let Some(id) = value {
            self.get(id).count += 1;
        }
        let old = std::mem::replace(&mut self.get(holder).fields[field], value);
        let mut dropped = Vec::from_iter(old);
        while let Some(id) = dropped.pop() {
            self.get(id).count -= 1;
            if let Some(dead) = self.objects[id].take_if(|object| object.count == 0) {
                dropped.extend(dead.fields.into_iter().flatten());
            }
        }
        // STARTER
        // todo!("store {value:?} in field {field} of object {holder}")
        // END
    }
}

#[path = "../../exercises/ch08/tests/01_counting.rs"]
mod tests;
