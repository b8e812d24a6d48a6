//! An index of a dump: where each object is, and of which class.
//!
//! Invariant: once [`Dump::read`] has succeeded, every object's entry can be read again, its class
//! is known, and it has exactly the fields that its class says.

use ch01_classfile::javap::printable;
use rustc_hash::FxHashMap;

use super::Node;
use super::format::{
    ClassEntry, Cursor, Entry, Id, PRIMITIVES, Reason, Result, Type, malformed, tag,
};

/// Hears what is being done, and what fraction of it has been.
pub type Progress<'p> = &'p mut dyn FnMut(&'static str, f64);

/// A dump does not say how the VM laid objects out, so we assume what HotSpot does below 32 GiB,
/// and Siphon always: a header of 12 bytes, references of 4, and sizes rounded up to 8.
const HEADER: usize = 12;
const REFERENCE: usize = 4;
/// No program has a line of superclasses this long, but one that went in a circle would.
const DEEPEST: usize = 4096;

// ANCHOR: object
/// All that is kept of one object. Its fields stay in the file.
#[derive(Clone, Copy, Default)]
pub(super) struct Object {
    pub id: Id,
    /// Where its entry starts.
    pub offset: usize,
    /// An index into `Dump::classes`.
    pub class: u32,
    /// Its size in the heap, in words of eight bytes.
    pub words: u32,
}
// ANCHOR_END: object

#[derive(Default)]
pub(super) struct Class {
    pub name: String,
    pub parent: Option<u32>,
    pub loader: Id,
    pub id: Id,
    /// The fields that it adds to its instances.
    pub fields: Vec<(Id, Type)>,
    /// The bytes that an instance's fields take in the file, and in the heap.
    lengths: [usize; 2],
}

/// A frame of a stack trace.
pub(super) struct Frame {
    pub method: Id,
    pub file: Id,
    pub class_serial: u32,
    pub line: i32,
}

/// A dump that has been read through once.
pub struct Dump<'a> {
    records: Cursor<'a>,
    /// In the order of their ids. The first is null, and stands for the roots.
    pub(super) objects: Vec<Object>,
    /// For each range of `1 << shift` ids, where in `objects` it starts.
    shelves: Vec<Node>,
    shift: u32,
    pub(super) classes: Vec<Class>,
    pub(super) roots: Vec<(Id, Reason)>,
    pub(super) names: FxHashMap<Id, &'a [u8]>,
    pub(super) frames: FxHashMap<Id, Frame>,
    /// Each stack trace's frames, by its number.
    pub(super) traces: FxHashMap<u32, Cursor<'a>>,
    /// The id of each class's name, by the class's serial number.
    pub(super) class_serials: FxHashMap<u32, Id>,
}

/// What is needed only until the classes have been put together.
#[derive(Default)]
struct Loose {
    names: FxHashMap<Id, Id>,
    classes: Vec<(usize, Box<ClassEntry>)>,
}

impl<'a> Dump<'a> {
    /// Reads and checks a whole file.
    pub fn read(file: &'a [u8], progress: Progress<'_>) -> Result<Dump<'a>> {
        let mut dump = Dump {
            records: Cursor::open(file)?,
            objects: vec![Object::default()],
            shelves: Vec::new(),
            shift: 0,
            classes: Vec::new(),
            roots: Vec::new(),
            names: FxHashMap::default(),
            frames: FxHashMap::default(),
            traces: FxHashMap::default(),
            class_serials: FxHashMap::default(),
        };
        let (mut records, mut loose, mut is_whole) = (dump.records, Loose::default(), false);
        while !records.is_empty() {
            let (tag, mut body) = records.record()?;
            if let tag::HEAP_DUMP | tag::HEAP_DUMP_SEGMENT | tag::HEAP_DUMP_END = tag {
                is_whole = tag != tag::HEAP_DUMP_SEGMENT;
                while !body.is_empty() {
                    if dump.objects.len().is_multiple_of(1 << 16) {
                        progress("Reading", body.offset as f64 / file.len() as f64);
                    }
                    dump.note_entry(body.offset, body.entry()?, &mut loose)?;
                }
            } else {
                dump.note_record(tag, body, &mut loose)?;
            }
        }
        if !is_whole {
            return malformed(file.len(), "the dump is cut short: its heap has no end");
        }
        dump.shelve();
        dump.measure(loose)?;
        Ok(dump)
    }

    fn note_record(&mut self, tag: u8, mut body: Cursor<'a>, loose: &mut Loose) -> Result<()> {
        match tag {
            tag::UTF8 => _ = self.names.insert(body.id()?, body.bytes),
            tag::LOAD_CLASS => {
                let (serial, class, _trace, name) =
                    (body.u32()?, body.id()?, body.u32()?, body.id()?);
                loose.names.insert(class, name);
                self.class_serials.insert(serial, name);
            }
            tag::FRAME => {
                let (id, method, _type, file) = (body.id()?, body.id()?, body.id()?, body.id()?);
                let (class_serial, line) = (body.u32()?, body.u32()?.cast_signed());
                self.frames.insert(id, Frame { method, file, class_serial, line });
            }
            tag::TRACE => {
                let (serial, _thread, count) = (body.u32()?, body.u32()?, body.u32()?);
                self.traces.insert(serial, body.take(count as usize * body.id_size)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn note_entry(&mut self, offset: usize, entry: Entry<'a>, loose: &mut Loose) -> Result<()> {
        let id = match entry {
            Entry::Root(id, reason) => {
                self.roots.push((id, reason));
                return Ok(());
            }
            Entry::Class(class) => loose.classes.push_mut((offset, class)).1.id,
            Entry::Instance(id, ..) | Entry::Objects(id, ..) | Entry::Primitives(id, ..) => id,
        };
        if id == 0 {
            return malformed(offset, "an object has the id of null");
        }
        if self.objects.len() >= Node::MAX as usize / 2 {
            return malformed(offset, "there are more objects than can be numbered");
        }
        self.objects.push(Object { id, offset, ..Object::default() });
        Ok(())
    }

    /// Sorts the objects, and notes where each range of ids starts.
    fn shelve(&mut self) {
        self.objects.sort_unstable_by_key(|object| object.id);
        self.objects.dedup_by_key(|object| object.id);
        let (lowest, highest) = (self.lowest(), self.objects.last().map_or(0, |it| it.id));
        let width = (highest - lowest) / self.objects.len() as u64;
        self.shift = (width.max(1).ilog2() + 2).min(63);
        for (node, object) in self.objects.iter().enumerate().skip(1) {
            self.shelves.resize(((object.id - lowest) >> self.shift) as usize + 1, node as Node);
        }
        self.shelves.push(self.objects.len() as Node);
    }

    fn lowest(&self) -> Id {
        self.objects.get(1).map_or(0, |object| object.id)
    }

    // ANCHOR: find
    /// The object that has this id, if the dump has it.
    #[inline]
    pub fn find(&self, id: Id) -> Option<Node> {
        let shelf = (id.checked_sub(self.lowest())? >> self.shift) as usize;
        let &[start, end, ..] = self.shelves.get(shelf..)? else { return None };
        let near = &self.objects[start as usize..end as usize];
        Some(start + near.binary_search_by_key(&id, |object| object.id).ok()? as Node)
    }
    // ANCHOR_END: find

    /// Puts the classes together, and returns the index of each by its id.
    fn assemble(&mut self, loose: Loose) -> Result<FxHashMap<Id, u32>> {
        let indices: FxHashMap<_, _> = loose.classes.iter().map(|it| it.1.id).zip(0..).collect();
        let (mut offsets, mut own) = (Vec::new(), Vec::new());
        for (offset, entry) in loose.classes {
            let ClassEntry { id, parent, loader, fields, .. } = *entry;
            let name = loose.names.get(&id).map_or("?".into(), |&name| self.class_named(name));
            let length = |reference| fields.iter().map(|(_, ty)| ty.size(reference)).sum();
            own.push([self.records.id_size, REFERENCE].map::<_, usize>(length));
            offsets.push(offset);
            let parent = indices.get(&parent).copied();
            self.classes.push(Class { name, parent, loader, id, fields, lengths: [0; 2] });
        }
        for (index, offset) in offsets.into_iter().enumerate() {
            let line: Vec<_> = self.lineage(index as u32).take(DEEPEST).collect();
            if line.len() == DEEPEST {
                return malformed(offset, "a class's superclasses have no end");
            }
            let total = |place: usize| line.iter().map(|&it| own[it as usize][place]).sum();
            self.classes[index].lengths = [0, 1].map(total);
        }
        Ok(indices)
    }

    /// Gives each object its class and its size.
    fn measure(&mut self, loose: Loose) -> Result<()> {
        let indices = self.assemble(loose)?;
        let class_class = self.class_index("java.lang.Class".into());
        let arrays = PRIMITIVES.map(|(name, ..)| self.class_index(format!("{name}[]")));
        for node in 1..self.objects.len() {
            let offset = self.objects[node].offset;
            let known = |id| match indices.get(&id) {
                Some(&class) => Ok(class),
                None => malformed(offset, format!("the dump has no class {id:#x}")),
            };
            let (class, bytes) = match self.entry(node as Node) {
                Entry::Instance(_, class, fields) => {
                    let class = known(class)?;
                    let [in_file, in_heap] = self.classes[class as usize].lengths;
                    if fields.bytes.len() != in_file {
                        return malformed(offset, "an object does not have its class's fields");
                    }
                    (class, in_heap)
                }
                Entry::Objects(_, class, elements) => {
                    (known(class)?, 4 + elements.bytes.len() / elements.id_size * REFERENCE)
                }
                Entry::Primitives(_, ty, elements) => {
                    (arrays[usize::from(ty)], 4 + elements.bytes.len())
                }
                Entry::Class(class) => {
                    (class_class, class.statics.iter().map(|it| it.1.size(REFERENCE)).sum())
                }
                Entry::Root(..) => unreachable!("a root is not an object"),
            };
            let object = &mut self.objects[node];
            (object.class, object.words) = (class, (HEADER + bytes).div_ceil(8) as u32);
        }
        Ok(())
    }

    /// The class with this name, which is made up if the dump does not have it.
    fn class_index(&mut self, name: String) -> u32 {
        let found = self.classes.iter().position(|class| class.name == name);
        found.unwrap_or_else(|| {
            self.classes.push(Class { name, ..Class::default() });
            self.classes.len() - 1
        }) as u32
    }

    /// A class and its superclasses.
    pub(super) fn lineage(&self, class: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(class), |&class| self.classes[class as usize].parent)
    }

    /// Reads an object's entry again.
    #[inline]
    pub(super) fn entry(&self, node: Node) -> Entry<'a> {
        let (mut cursor, offset) = (self.records, self.objects[node as usize].offset);
        let entry = cursor.take(offset - cursor.offset).and_then(|_| cursor.entry());
        entry.expect("it has been read once")
    }

    /// The text of a name, safe to print.
    pub fn name(&self, id: Id) -> String {
        let bytes = self.names.get(&id).copied().unwrap_or(b"?");
        let text = ch01_classfile::text::from_modified_utf8(bytes);
        printable(&text.unwrap_or_else(|_| String::from_utf8_lossy(bytes)))
    }

    /// A class's name as Java source has it, so that `[[I` is `int[][]`.
    pub(super) fn class_named(&self, name: Id) -> String {
        let name = self.name(name).replace('/', ".");
        let element = name.trim_start_matches('[');
        let brackets = "[]".repeat(name.len() - element.len());
        let primitive = PRIMITIVES.iter().find(|it| it.1 == element).map(|it| it.0);
        match primitive.or_else(|| element.strip_prefix('L')?.strip_suffix(';')) {
            Some(element) if !brackets.is_empty() => element.to_owned() + &brackets,
            _ => name,
        }
    }
}
