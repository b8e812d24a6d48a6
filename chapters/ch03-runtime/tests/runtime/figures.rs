//! The moving figure of an object: the heap's own bytes, read after each thing that is done to it.

use std::sync::atomic::Ordering::Relaxed;

use book_trace::{Trace, json};
use ch01_classfile::assemble;
use ch03_runtime::class::Definition;
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, CLASS_OFFSET, LENGTH_OFFSET, LockState, Oop};
use ch03_runtime::prelude::*;
use ch03_runtime::{flag, lab};

const ANIMAL: &str = ".class Animal\n.field awake Z\n.field born J";
const CAT: &str = ".class Cat\n.super Animal\n.field name [B\n.field lives S";

/// Some neighbouring objects, and the parts of them that the reader has been told about.
struct Recorder {
    trace: Trace,
    objects: Vec<Handle>,
    parts: Vec<book_trace::Value>,
}

impl Recorder {
    /// Names a part of an object. `kind` picks its colour.
    fn label(&mut self, object: Ref<'_>, at: usize, size: usize, kind: &str, label: &str) {
        let start = object.thread().object(self.objects[0]).oop().address();
        let at = object.oop().address() - start + at;
        self.parts.push(json!({ "at": at, "size": size, "kind": kind, "label": label }));
    }

    /// Adds an object, which must lie just after the last, and names its header.
    fn add(&mut self, t: &Thread, handle: Handle, class: &str) {
        let object = t.object(handle);
        if let Some(last) = self.objects.last().map(|&last| t.object(last)) {
            assert_eq!(last.oop().address() + last.size(), object.oop().address());
        }
        self.objects.push(handle);
        self.label(object, 0, CLASS_OFFSET, "header", "mark word");
        self.label(object, CLASS_OFFSET, 4, "class", class);
    }

    /// Stores in a field of the first object and names it. Returns its offset.
    fn set(&mut self, t: &Thread, name: &str, value: Value) -> usize {
        let object = t.object(self.objects[0]);
        let class = object.class();
        let mut fields = class.ancestry().flat_map(|class| class.fields.pointers());
        let field = fields.find(|field| field.name() == name).unwrap();
        object.set_field(field, value);
        let kind = if field.ty == BasicType::Reference { "reference" } else { "field" };
        self.label(object, field.offset as usize, field.ty.size(), kind, name);
        field.offset as usize
    }

    fn say(&mut self, t: &Thread, java: &str, sentence: impl Into<String>) {
        let first = t.object(self.objects[0]);
        let bytes: Vec<_> = self.objects.iter().flat_map(|&it| bytes_of(t.object(it))).collect();
        let mark = first.mark();
        let decoded = json!([
            ["monitor", mark.lock(LockState::Monitor).map(|_| "••••")],
            ["hash", (mark.hash() != 0).then(|| format!("{:#x}", mark.hash()))],
            ["age", (mark.age() != 0).then(|| mark.age().to_string())],
            ["state", (mark.0 & 7 != 0).then(|| (mark.0 & 7).to_string())],
        ]);
        let (address, parts) = (first.oop().address(), &self.parts);
        self.trace.step(
            sentence,
            json!({ "java": java, "address": address, "bytes": bytes, "parts": parts, "mark": decoded }),
        );
    }
}

/// An object's bytes, less the addresses of its class and its monitor, which change with the size
/// of everything else in Metaspace.
fn bytes_of(object: Ref<'_>) -> impl Iterator<Item = Option<u8>> {
    let has_monitor = object.mark().lock(LockState::Monitor).is_some();
    let addresses = if has_monitor { 4 } else { CLASS_OFFSET }..CLASS_OFFSET + 4;
    (0..object.size()).map(move |at| {
        // SAFETY: the byte is inside the object, and no other thread is running.
        let byte = unsafe { object.load(at, BasicType::Byte, Relaxed) }.get::<i32>() as u8;
        (!addresses.contains(&at)).then_some(byte)
    })
}

/// Fills the heap up to a round address, so that what start-up allocated makes no difference.
fn skip_to_a_round_address(t: &mut Thread) -> Result<()> {
    let probe = t.new_bytes(&[])?;
    let elements = t.object(probe).oop().address() + 2 * ARRAY_HEADER_SIZE;
    t.new_bytes(&vec![0; elements.next_multiple_of(1 << 20) - elements]).map(drop)
}

fn record(t: &mut Thread) -> Result<Trace> {
    let [_, class] = [ANIMAL, CAT].map(|text| {
        let bytes = assemble(text).unwrap();
        t.define_class(Definition::new(t.vm.boot_loader, None, &bytes, "a test"))
    });
    let class = class?;
    skip_to_a_round_address(t)?;
    let mut r = Recorder { trace: Trace::new(json!({})), objects: Vec::new(), parts: Vec::new() };

    let cat = t.new_object(class)?;
    r.add(t, cat, "class: Cat");
    let size = t.object(cat).size();
    let sentence = format!(
        "`new` takes {size} bytes of zeros and writes one thing in them, a pointer to the class. \
         Zero is already `false`, `0` and `null`, so every field has its default value."
    );
    r.say(t, "Cat cat = new Cat();", sentence);

    let at = r.set(t, "awake", Value::Int(1));
    let sentence = format!(
        "Only the class knows that `awake` lives at offset {at}. The object holds no names and no \
         types, and the store changes one byte."
    );
    r.say(t, "cat.awake = true;", sentence);

    let at = r.set(t, "born", Value::Long(2019));
    let sentence = format!(
        "A `long` must start at a multiple of eight, so `born` is at {at}. 2019 is `0x07e3`, and \
         this processor stores the low byte first, the opposite of a class file."
    );
    r.say(t, "cat.born = 2019;", sentence);

    let at = r.set(t, "lives", Value::Int(9));
    let sentence = format!(
        "`lives` was declared last, and in the subclass. Yet it lies at {at}, in the hole that \
         `Animal` left before `born`."
    );
    r.say(t, "cat.lives = 9;", sentence);

    let name = t.new_bytes(b"Tom")?;
    r.add(t, name, "class: byte[]");
    r.label(t.object(name), LENGTH_OFFSET, 4, "header", "length");
    r.label(t.object(name), ARRAY_HEADER_SIZE, 3, "field", "T o m");
    let sentence = "An array is an object of its own, and is put in the very next bytes. It has the \
                    same header, then its length, and then its elements.";
    r.say(t, "byte[] tom = {'T', 'o', 'm'};", sentence);

    r.set(t, "name", name.into());
    let oop = t.object(name).oop();
    let sentence = format!(
        "The array is at `{:#x}`. The field holds that address divided by eight, `{:#x}`, which \
         fits in four bytes.",
        oop.address(),
        Oop::encode(Some(oop))
    );
    r.say(t, "cat.name = tom;", sentence);

    let hash = t.object(cat).identity_hash();
    let sentence = format!(
        "Until now the cat had no hash code. The VM draws one, `{hash:#x}`, and keeps it in the \
         mark word. It starts seven bits in, so the bytes look nothing like it."
    );
    r.say(t, "cat.hashCode();", sentence);

    t.synchronized(cat, |t| {
        let sentence = "Locking changes other bits of the same word: the state, which now says that \
                        the top bits name a monitor. The hash stays where it was.";
        r.say(t, "synchronized (cat) {", sentence);

        let fields = class.ancestry().flat_map(|class| class.fields.pointers());
        let (used, header) = (fields.map(|it| it.ty.size()).sum::<usize>(), CLASS_OFFSET + 4);
        let sentence = format!(
            "Of the cat's {size} bytes, {used} are fields and {header} are header. The other {}, \
             with no box around them, only keep things aligned.",
            size - used - header
        );
        r.say(t, "", sentence);
    });
    Ok(r.trace)
}

#[test]
fn a_cat_is_filled_in_byte_by_byte() {
    jdk_samples::isolated(|| {
        flag::USE_TLAB.set(false);
        let trace = lab::run(ch03_runtime::vm(), record).unwrap();
        insta::assert_snapshot!("cat", trace);
    });
}
