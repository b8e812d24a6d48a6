//! The heap in HPROF, the format that every heap analyser reads.
//!
//! An object's ID is its address. A class's is the address of its mirror, so that a field which
//! holds a `Class` leads to it, or else its address in Metaspace, where no object can be.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::Frame;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Origin, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::records::{Bytes, Records, SEGMENT_SIZE, Tag};
use super::walk;

// The kinds of sub-record.
const ROOT_JAVA_FRAME: u8 = 0x03;
const ROOT_STICKY_CLASS: u8 = 0x05;
const ROOT_MONITOR: u8 = 0x07;
const ROOT_THREAD: u8 = 0x08;
const ROOT_UNKNOWN: u8 = 0xFF;
const CLASS: u8 = 0x20;
const INSTANCE: u8 = 0x21;
const OBJECT_ARRAY: u8 = 0x22;
const PRIMITIVE_ARRAY: u8 = 0x23;

/// Each object may name the stack that allocated it. All ours name this empty one.
const NO_TRACE: u32 = 1;

// ANCHOR: write
/// Writes a whole dump. If `is_out_of_memory`, the current thread is marked as the one that was.
pub(super) fn write(
    world: &World<'_>,
    out: &mut dyn Write,
    is_out_of_memory: bool,
) -> io::Result<()> {
    let t = world.current();
    let classes: Vec<_> = t.vm.classes().into_iter().filter(|it| !it.is_primitive()).collect();
    let threads: Vec<_> = world.threads().filter(|it| it.java_thread().is_some()).collect();
    let (file, failed) = (Records::begin(out), is_out_of_memory.then(|| t.id()));
    let mut dump =
        Dump { t, file, failed, classes: Default::default(), loaders: Default::default() };

    // Readers want to have met every name before they meet the first object.
    let extras: Vec<_> = classes.iter().map(|&class| dump.name_class(class)).collect();
    dump.stacks(&threads);
    classes.iter().zip(extras).for_each(|(&class, extras)| dump.class(class, &extras));
    walk::reachable(world, |object| dump.object(object));
    dump.roots(world, &threads);
    dump.file.finish()
}
// ANCHOR_END: write

struct Dump<'w, 'o> {
    t: &'w Thread,
    file: Records<'o>,
    /// The number of the thread that has run out of memory.
    failed: Option<u32>,
    classes: FxHashMap<ClassRef, Described>,
    /// The loaders of those classes.
    loaders: FxHashSet<LoaderRef>,
}

/// What a dump says of a class.
struct Described {
    id: u64,
    serial: u32,
    /// The fields of an instance, in the order in which they are written: its own class's first.
    fields: Vec<FieldRef>,
    /// The bytes that they take in the file.
    size: u32,
}

fn id(object: Option<Ref<'_>>) -> u64 {
    object.map_or(0, |object| object.oop().address() as u64)
}

/// The format's code for a type, and the size of a value of it.
fn describe(ty: BasicType) -> (u8, usize) {
    use BasicType::*;
    let code =
        [Boolean, Char, Float, Double, Byte, Short, Int, Long].iter().position(|&it| it == ty);
    code.map_or((2, size_of::<u64>()), |index| (4 + index as u8, ty.size()))
}

/// The fields that a class declares. What the VM has injected is left out, unless it is an object.
fn declared(class: ClassRef, statics: bool) -> impl Iterator<Item = FieldRef> + Clone {
    let is_shown = |it: &FieldRef| !it.is_injected || it.ty == BasicType::Reference;
    class.fields.pointers().filter(move |it| it.is_static() == statics).filter(is_shown)
}

impl Bytes {
    /// Appends a field of an instance or, if it is static, of the mirror.
    #[inline]
    fn field(&mut self, holder: Ref<'_>, field: FieldRef) {
        if field.ty == BasicType::Reference {
            self.id(id(follow(holder, field)));
        } else {
            let bits = holder.field(field).to_bits(holder.thread());
            self.0.extend(&bits.to_be_bytes()[8 - field.ty.size()..]);
        }
    }

    /// Appends some of an array's elements.
    fn elements(&mut self, array: Ref<'_>, element: BasicType, range: Range<usize>) {
        macro_rules! numbers {
            ($type:ty) => {
                self.0.extend(
                    array.elements::<$type>()[range].iter().flat_map(|it| it.get().to_be_bytes()),
                )
            };
        }
        match element {
            BasicType::Boolean | BasicType::Byte => numbers!(i8),
            BasicType::Char => numbers!(u16),
            BasicType::Short => numbers!(i16),
            BasicType::Int => numbers!(i32),
            BasicType::Float => numbers!(f32),
            BasicType::Long => numbers!(i64),
            BasicType::Double => numbers!(f64),
            BasicType::Reference | BasicType::Void => {
                for offset in range.map(|index| ARRAY_HEADER_SIZE + index * element.size()) {
                    // SAFETY: the caller took the type, and the end of the range, from the array.
                    self.id(id(unsafe { array.load_reference(offset, Relaxed) }));
                }
            }
        }
    }
}

/// Reads a field that holds an object, without making a handle for each of millions.
fn follow(holder: Ref<'_>, field: FieldRef) -> Option<Ref<'_>> {
    // SAFETY: this file takes each field from the class of its holder, or the one that it mirrors.
    unsafe { holder.load_reference(field.offset as usize, Relaxed) }
}

impl<'w> Dump<'w, '_> {
    fn mirror(&self, class: ClassRef) -> Option<Ref<'w>> {
        class.existing_mirror()?.get(self.t)
    }

    fn class_id(&self, class: ClassRef) -> u64 {
        self.mirror(class).map_or(class.bits().into(), |mirror| id(Some(mirror)))
    }

    /// Writes a class's names, and returns its [`Dump::extras`].
    fn name_class(&mut self, class: ClassRef) -> Vec<(u64, u64)> {
        let fields: Vec<_> = class.ancestry().flat_map(|it| declared(it, false)).collect();
        let size = fields.iter().map(|field| describe(field.ty).1 as u32).sum();
        let (id, serial) = (self.class_id(class), self.classes.len() as u32 + 1);
        let name = self.file.string(class.name());
        self.file.record(Tag::LoadClass, Bytes::default().u4(serial).id(id).u4(NO_TRACE).id(name));
        self.classes.insert(class, Described { id, serial, fields, size });
        class.fields.iter().for_each(|field| _ = self.file.string(field.name()));
        self.extras(class)
    }

    /// The references that a class holds outside its static fields, each with a name. The format
    /// has no place for them, so they pass for more static fields.
    fn extras(&mut self, class: ClassRef) -> Vec<(u64, u64)> {
        let mut extras = Vec::new();
        if let Some(mirror) = self.mirror(class) {
            for field in declared(mirror.class(), false).filter(|it| it.ty == BasicType::Reference)
            {
                let value = follow(mirror, field);
                if value.is_some() && field.name() != "classLoader" {
                    extras.push((self.file.string(&format!("<{}>", field.name())), id(value)));
                }
            }
        }
        // The roots of a loader that can die are no roots. We hang them on its first class.
        let loader = class.loader;
        if loader.is_mortal && self.loaders.insert(loader) {
            let name = self.file.string("<resolved_references>");
            loader.roots.for_each(&mut |slot| {
                extras.extend(slot.get(self.t).map(|it| (name, id(Some(it)))))
            });
        }
        extras.truncate(usize::from(u16::MAX) - class.fields.len());
        extras
    }

    /// Analysers know the thread that failed by a constructor of the error on top of its stack.
    fn marker(&self, thread: &Thread) -> Option<Frame> {
        let error = self.t.vm.boot_loader.dictionary.get(errors::OUT_OF_MEMORY)?;
        let method = error.declared_method("<init>", "()V")?;
        (self.failed == Some(thread.id())).then_some(Frame { method, bci: 0 })
    }

    /// Writes each thread's stack. A thread's serial is its place in the list, from one.
    fn stacks(&mut self, threads: &[&Thread]) {
        self.file.record(Tag::Trace, Bytes::default().u4(NO_TRACE).u4(0).u4(0));
        let mut frame_ids = 1..;
        for (serial, thread) in (1..).zip(threads) {
            let frames = [Vec::from_iter(self.marker(thread)), thread.frames()].concat();
            let mut trace = Bytes::default();
            trace.u4(NO_TRACE + serial).u4(serial).u4(frames.len() as u32);
            for (frame, id) in frames.into_iter().zip(&mut frame_ids) {
                let (method, class) = (frame.method, frame.method.class);
                let texts = [
                    method.name(),
                    method.descriptor(),
                    class.source_file().unwrap_or("Unknown Source"),
                ];
                let [name, descriptor, source] = texts.map(|text| self.file.string(text));
                let line = frame.line().map_or(if method.is_native() { -3 } else { -1 }, i32::from);
                let mut record = Bytes::default();
                record.id(id).id(name).id(descriptor).id(source);
                self.file
                    .record(Tag::Frame, record.u4(self.classes[&class].serial).u4(line as u32));
                trace.id(id);
            }
            self.file.record(Tag::Trace, &trace);
        }
    }

    fn class(&mut self, class: ClassRef, extras: &[(u64, u64)]) {
        let (mirror, loader) = (self.mirror(class), self.t.get(class.loader.object()));
        let mut record = Bytes::default();
        record.u1(CLASS).id(self.class_id(class)).u4(NO_TRACE);
        record.id(class.superclass.map_or(0, |parent| self.class_id(parent))).id(id(loader));
        // The signers, the protection domain and two reserved words, and later an empty pool.
        record.id(0).id(0).id(0).id(0).u4(self.classes[&class].size).u2(0);

        record.u2((declared(class, true).count() + extras.len()) as u16);
        for field in declared(class, true) {
            let (code, size) = describe(field.ty);
            record.id(self.file.string(field.name())).u1(code);
            match mirror {
                Some(mirror) => record.field(mirror, field),
                None => record.0.extend(std::iter::repeat_n(0, size)),
            }
        }
        for &(name, value) in extras {
            record.id(name).u1(describe(BasicType::Reference).0).id(value);
        }
        record.u2(declared(class, false).count() as u16);
        for field in declared(class, false) {
            record.id(self.file.string(field.name())).u1(describe(field.ty).0);
        }
        self.file.segment.0.extend(record.0);
        self.file.flush(SEGMENT_SIZE);
    }

    // ANCHOR: object
    fn object(&mut self, object: Ref<'_>) {
        if object.mirrored().is_some_and(|class| !class.is_primitive()) {
            return; // it has been written as a class
        }
        if let Some((element, length)) = object.as_array() {
            return self.array(object, element, length);
        }
        let (class, segment) = (&self.classes[&object.class()], &mut self.file.segment);
        segment.u1(INSTANCE).id(id(Some(object))).u4(NO_TRACE).id(class.id).u4(class.size);
        class.fields.iter().for_each(|&field| segment.field(object, field));
        self.file.flush(SEGMENT_SIZE);
    }
    // ANCHOR_END: object

    fn array(&mut self, array: Ref<'_>, element: BasicType, length: usize) {
        // A record's length has 32 bits, so an array of more than 4 GiB is cut short.
        let (code, size) = describe(element);
        let length = length.min((u32::MAX as usize - 2 * SEGMENT_SIZE) / size);
        let (class, segment) = (self.classes[&array.class()].id, &mut self.file.segment);
        let is_of_objects = element == BasicType::Reference;
        segment.u1(if is_of_objects { OBJECT_ARRAY } else { PRIMITIVE_ARRAY });
        segment.id(id(Some(array))).u4(NO_TRACE).u4(length as u32);
        _ = if is_of_objects { segment.id(class) } else { segment.u1(code) };

        if length * size <= SEGMENT_SIZE {
            segment.elements(array, element, 0..length);
            return self.file.flush(SEGMENT_SIZE);
        }

        // A large array ends its segment, whose length is then known, and is not gathered whole.
        let mut part = std::mem::take(segment);
        self.file.open(Tag::Segment, part.0.len() + length * size);
        for start in (0..length).step_by(SEGMENT_SIZE / size) {
            part.elements(array, element, start..length.min(start + SEGMENT_SIZE / size));
            self.file.write(&part.0);
            part.0.clear();
        }
    }

    fn roots(&mut self, world: &World<'_>, threads: &[&Thread]) {
        let (mut places, mut named) = (FxHashMap::default(), FxHashSet::default());
        let (t, failed) = (self.t, self.failed);
        let mut root = |kind: u8, object: Ref<'_>, numbers: &[u32]| {
            // One reason is enough for an object that the VM holds in some table of its own.
            let is_new = named.insert(object.oop());
            if is_new || !matches!(kind, ROOT_UNKNOWN | ROOT_STICKY_CLASS) {
                self.file.segment.u1(kind).id(id(Some(object)));
                numbers.iter().for_each(|&number| _ = self.file.segment.u4(number));
                self.file.flush(SEGMENT_SIZE);
            }
        };
        for (serial, thread) in (1..).zip(threads) {
            thread.java_thread().inspect(|&it| root(ROOT_THREAD, it, &[serial, NO_TRACE + serial]));
            thread.held.objects(t).into_iter().for_each(|it| root(ROOT_MONITOR, it, &[]));
            let mut depth = u32::from(failed == Some(thread.id()));
            for (record, kind) in thread.stack.records() {
                places.insert(ptr::from_ref(record), [serial, depth]);
                let mut count = |_| {
                    depth += 1;
                    ControlFlow::Continue(())
                };
                // SAFETY: the thread is stopped, and the kind is the record's own.
                _ = unsafe { kind.frames(record, &mut count) };
            }
        }
        world.roots_with_origin(|origin, slot| {
            if let (Origin::Frame(record), Some(object)) = (origin, slot.get(t))
                && let Some(place) = places.get(&ptr::from_ref(record))
            {
                root(ROOT_JAVA_FRAME, object, place);
            }
        });
        world.permanent_roots(&mut |slot| {
            let Some(object) = slot.get(t) else { return };
            let is_class = object.mirrored().is_some_and(|class| !class.is_primitive());
            root(if is_class { ROOT_STICKY_CLASS } else { ROOT_UNKNOWN }, object, &[]);
        });
    }
}
