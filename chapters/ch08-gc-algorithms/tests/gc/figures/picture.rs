//! The heap that the three classic collectors are shown on, and a tracer that takes its picture.
//!
//! Pictures are read from raw memory, since half way through a collection no handle can be trusted.

use book_trace::{Value, json};
use ch03_runtime::heap::{self, ARRAY_HEADER_SIZE};
use ch03_runtime::prelude::*;
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::trace::Tracer;

/// The unit of a picture's sizes and addresses, and how many of them a space has.
pub const CELL: usize = 512 << 10;
pub const CELLS: usize = 16;

/// The six objects of the page on tracing, in the order of their addresses: name, cells, targets.
const OBJECTS: [(char, usize, &str); 6] =
    [('A', 2, "BC"), ('E', 3, "CF"), ('C', 2, ""), ('F', 3, "E"), ('D', 2, "A"), ('B', 3, "D")];

/// Makes an `Object[]` that is a little short of some cells. By how little says what it is called.
pub fn make(t: &mut Thread, name: char, cells: usize) -> Result<Handle> {
    let size = cells * CELL - 8 * name as usize;
    crate::objects(t, ((size - ARRAY_HEADER_SIZE) / 4) as i32)
}

/// Makes the six objects, and returns the only root, which leads to the first.
pub fn build(t: &mut Thread) -> Result<(Handle, Vec<Object>)> {
    let made = OBJECTS.iter().map(|&(name, cells, _)| make(t, name, cells));
    let handles = made.collect::<Result<Vec<_>>>()?;
    for (&from, (_, _, targets)) in handles.iter().zip(OBJECTS) {
        for (index, target) in targets.chars().enumerate() {
            let to = OBJECTS.iter().position(|it| it.0 == target).unwrap();
            t.object(from).set_element(index, handles[to]);
        }
    }
    let objects = handles.iter().map(|&it| Object::of(t, it)).collect();
    handles[1..].iter().for_each(|&it| t.delete(it));
    Ok((handles[0], objects))
}

/// The nearest whole number of cells. The VM's own few objects take far less than half of one.
pub fn cells(bytes: usize) -> usize {
    (bytes + CELL / 2) / CELL
}

/// One of the picture's objects, at the address that it had when it was seen.
#[derive(Clone, Copy, PartialEq)]
pub struct Object {
    pub name: char,
    pub size: usize,
    address: usize,
}

impl Object {
    pub fn of(t: &Thread, handle: Handle) -> Object {
        Object::at(t.object(handle).oop()).unwrap()
    }

    /// `None` if it is one of the VM's own.
    fn at(object: Oop) -> Option<Object> {
        // SAFETY: it is given only objects, and a forwarded one keeps its class and length.
        let (bytes, address) = (unsafe { object.size() }, object.address());
        let size = cells(bytes);
        (size > 0).then(|| Object {
            name: ((size * CELL - bytes) / 8) as u8 as char,
            size,
            address,
        })
    }

    pub fn cell(self) -> usize {
        cells(self.address - heap::RANGE.start)
    }

    fn oop(self) -> Oop {
        Oop::at(self.address).unwrap()
    }

    /// What its slots hold now.
    fn targets(self) -> impl Iterator<Item = Oop> {
        // SAFETY: these are elements, and nothing has been put on top of the object since it was seen.
        let slot = move |index| unsafe { self.oop().part::<Slot>(ARRAY_HEADER_SIZE + 4 * index) };
        (0..2_usize).filter_map(move |index| slot(index).load())
    }

    /// Itself, and all that it leads to.
    pub fn family(self) -> Vec<Object> {
        let (mut found, mut next) = (vec![self], 0);
        while let Some(object) = found.get(next).copied() {
            let targets = object.targets().filter_map(Object::at);
            found.extend(targets.filter(|it| !found.contains(it)).collect::<Vec<_>>());
            next += 1;
        }
        found
    }

    pub fn draw(self, colour: &str) -> Value {
        let slots = self.targets().map(|it| cells(it.address() - heap::RANGE.start));
        let (Object { name, size, .. }, slots) = (self, Vec::from_iter(slots));
        json!({ "name": name, "at": self.cell(), "size": size, "slots": slots, "colour": colour })
    }
}

/// A state in which every object has the same colour.
pub fn plain(root: Object, objects: &[Object], colour: &str) -> Value {
    json!({ "root": root.cell(), "objects": Vec::from_iter(objects.iter().map(|it| it.draw(colour))) })
}

/// Something that a tracer did.
#[derive(Clone, Copy)]
pub enum Deed {
    /// It followed a slot of `from`, or else the root, to an object that is now `to`.
    Followed { from: Option<char>, to: Object, was_white: bool },
    /// It scanned an object that refers to nothing.
    ScannedLeaf(char),
}

/// Passes everything on to a real tracer, and takes a picture whenever that touches our objects.
pub struct Spy<T> {
    pub tracer: T,
    pub seen: Vec<(Deed, Value)>,
    originals: Vec<Object>,
    black: Vec<char>,
    was_white: bool,
}

impl<T: Tracer> Spy<T> {
    pub fn new(tracer: T, originals: &[Object]) -> Self {
        let originals = originals.to_vec();
        Spy { tracer, seen: Vec::new(), originals, black: Vec::new(), was_white: false }
    }

    fn survivor_of(&self, object: Object) -> Option<Object> {
        // SAFETY: the originals were current when the world stopped.
        unsafe { self.tracer.survivor(object.oop()) }.and_then(Object::at)
    }

    /// The names of the objects that it has not found.
    pub fn white(&self) -> Vec<char> {
        let white = self.originals.iter().filter(|&&it| self.survivor_of(it).is_none());
        white.map(|it| it.name).collect()
    }

    pub fn picture(&self) -> Value {
        let mut objects = Vec::new();
        for &original in &self.originals {
            let colour = if self.black.contains(&original.name) { "black" } else { "grey" };
            match self.survivor_of(original) {
                None => objects.push(original.draw("white")),
                Some(same) if same == original => objects.push(same.draw(colour)),
                Some(copy) => {
                    let mut husk = original.draw("forwarded");
                    husk["to"] = copy.cell().into();
                    objects.extend([husk, copy.draw(colour)]);
                }
            }
        }
        let root = self.survivor_of(self.originals[0]).unwrap_or(self.originals[0]);
        json!({ "root": root.cell(), "objects": objects })
    }

    fn note(&mut self, deed: Deed) {
        let mut state = self.picture();
        state["focus"] = match deed {
            Deed::Followed { from, to, .. } => json!({ "from": from, "to": to.cell() }),
            Deed::ScannedLeaf(name) => json!({ "from": name }),
        };
        self.seen.push((deed, state));
    }
}

// SAFETY: every answer is the real tracer's.
unsafe impl<T: Tracer> Tracer for Spy<T> {
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        // SAFETY: the caller's promise.
        unsafe {
            self.was_white = self.tracer.survivor(object).is_none();
            self.tracer.keep(object)
        }
    }

    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        // SAFETY: the caller's promise.
        unsafe { self.tracer.survivor(object) }
    }

    fn next_grey(&mut self) -> Option<Oop> {
        let next = self.tracer.next_grey()?;
        if let Some(object) = Object::at(next) {
            self.black.push(object.name);
            if object.targets().next().is_none() {
                self.note(Deed::ScannedLeaf(object.name));
            }
        }
        Some(next)
    }

    fn followed(&mut self, _: &Slot, target: Oop) {
        if let Some(to) = Object::at(target) {
            let (from, was_white) = (self.black.last().copied(), self.was_white);
            self.note(Deed::Followed { from, to, was_white });
        }
    }
}
