//! The heap verifier. A bad reference usually does its damage long after it was stored, and far
//! away. This follows every reference that the program could, trusts none, and names the first
//! that does not lead to an object.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::class::Shape;
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, CLASS_OFFSET, MarkWord};
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Origin, World};
use ch03_runtime::{Oop, Slot};
use rustc_hash::FxHashSet;

/// No object is smaller.
const HEADER_SIZE: usize = 16;

/// A reference that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The root, field or element that holds it.
    pub holder: String,
    /// Where it points.
    pub address: usize,
    /// What is wrong with that.
    pub problem: &'static str,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} points to {:#x}, which {}", self.holder, self.address, self.problem)
    }
}

/// Checks all that can be reached, weakly or strongly, and returns the number of objects. `used`
/// lists the parts of the heap in which there may be any.
pub fn verify(world: &World<'_>, used: &[Range<usize>]) -> Result<usize, Fault> {
    let mut verifier = Verifier {
        regions: used.iter().map(|it| (it.clone(), vec![Word::Unseen; it.len() / 8])).collect(),
        classes: world.current().vm.classes().into_iter().map(ClassRef::bits).collect(),
        grey: Vec::new(),
        fault: None,
    };
    world.roots_with_origin(|origin, slot| verifier.check(slot, || name_root(origin, slot)));
    world.weak_roots(&mut |slot| verifier.check(slot, || "a weak handle".into()));
    let mut objects = 0;
    while let Some(object) = verifier.grey.pop().filter(|_| verifier.fault.is_none()) {
        objects += 1;
        // SAFETY: `admit` has checked the object's class and size.
        unsafe { object.for_each_slot(|slot| verifier.check(slot, || name_slot(object, slot))) };
    }
    verifier.fault.map_or(Ok(objects), Err)
}

/// Stops the VM if the heap is not sound. Java code can cause that only through `Unsafe` or JNI.
pub(crate) fn insist(world: &World<'_>, used: &[Range<usize>], when: fmt::Arguments<'_>) {
    if let Err(fault) = verify(world, used) {
        panic!("the heap is corrupt {when}: {fault}");
    }
}

/// What we know of eight bytes of the heap.
#[derive(Clone, Copy, PartialEq)]
enum Word {
    Unseen,
    First,
    Inside,
}

struct Verifier {
    regions: Vec<(Range<usize>, Vec<Word>)>,
    classes: FxHashSet<u32>,
    grey: Vec<Oop>,
    fault: Option<Fault>,
}

impl Verifier {
    fn check(&mut self, slot: &Slot, holder: impl FnOnce() -> String) {
        if let Some(object) = slot.load().filter(|_| self.fault.is_none())
            && let Err(problem) = self.admit(object)
        {
            self.fault = Some(Fault { holder: holder(), address: object.address(), problem });
        }
    }

    /// Queues an object that is new to us, unless it is no object.
    fn admit(&mut self, object: Oop) -> Result<(), &'static str> {
        let address = object.address();
        let region = self.regions.iter_mut().find(|(range, _)| range.contains(&address));
        let (range, words) = region.ok_or("is outside the part of the heap that is in use")?;
        let words = &mut words[(address - range.start) / 8..];
        match words[0] {
            Word::First => return Ok(()),
            Word::Inside => return Err("is in the middle of another object"),
            Word::Unseen if words.len() * 8 < HEADER_SIZE => {
                return Err("has no room for a header");
            }
            Word::Unseen => {}
        }
        // ANCHOR: admit
        // SAFETY: the header is within the heap, and the class is checked before it is followed.
        let size = unsafe {
            if !self.classes.contains(object.part(CLASS_OFFSET)) {
                return Err("has no class in its header");
            }
            if MarkWord(object.mark().load(Relaxed)).forwarded().is_some() {
                return Err("is where an object was before it moved");
            }
            object.size()
        };
        let words = words.get_mut(..size / 8).ok_or("runs past the end of the heap")?;
        if words.iter().any(|&word| word != Word::Unseen) {
            return Err("overlaps another object");
        }
        words.fill(Word::Inside);
        words[0] = Word::First;
        self.grey.push(object);
        // ANCHOR_END: admit
        Ok(())
    }
}

fn name_root(origin: Origin<'_>, slot: &Slot) -> String {
    let record = match origin {
        Origin::Frame(record) => record,
        Origin::Other(name) => return name.into(),
    };
    let mut name = String::from("a frame");
    let mut innermost = |frame: ch03_runtime::Frame| {
        name = format!("{} at bytecode {}", frame.method, frame.bci);
        ControlFlow::Break(())
    };
    // SAFETY: the record is on a stopped thread's stack, and the kind is its own.
    _ = unsafe { (*record.body).kind.frames(record, &mut innermost) };
    let index = (std::ptr::from_ref(slot).addr() as isize - record.slots.addr() as isize) / 8;
    format!("slot {index} of {name}")
}

/// Names a slot of an object that the verifier has admitted.
fn name_slot(object: Oop, slot: &Slot) -> String {
    let (address, offset) = (object.address(), std::ptr::from_ref(slot).addr() - object.address());
    // SAFETY: the object has been checked.
    let class = unsafe { object.class() };
    let mirrored = match class.shape {
        Shape::Array(_) => {
            let index = (offset - ARRAY_HEADER_SIZE) / size_of::<Slot>();
            return format!("element {index} of the {class} at {address:#x}");
        }
        // SAFETY: the shape says where the pointer is.
        Shape::Mirror(at) => Some(unsafe { *object.part::<ClassRef>(at.into()) }),
        _ => None,
    };
    let fields = |class: ClassRef, statics: bool| {
        class.fields.pointers().filter(move |field| field.is_static() == statics)
    };
    let own = class.ancestry().flat_map(|class| fields(class, false));
    let mut all = own.chain(mirrored.into_iter().flat_map(|class| fields(class, true)));
    let field = all.find(|field| field.offset as usize == offset).expect("every slot is a field");
    format!("field {field} of the {class} at {address:#x}")
}
