//! Questions about one object of a dump: what it is, what it points at, and why it is a root.

use ch01_classfile::javap::printable;

use super::format::{Entry, Id, Reason, Type};
use super::{Dump, Node};

/// The most characters of a string that are shown.
const LONGEST: usize = 80;

/// How one object points at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// By the field with this name.
    Field(Id),
    /// By the static field with this name.
    Static(Id),
    /// By the element at this index.
    Element(u32),
    /// In a way that Java cannot see, such as from an object to its class.
    Hidden(&'static str),
}

impl Dump<'_> {
    /// Every object.
    pub fn nodes(&self) -> std::ops::Range<Node> {
        1..self.objects.len() as Node
    }

    /// The address that an object had.
    pub fn id(&self, node: Node) -> Id {
        self.objects[node as usize].id
    }

    /// The bytes of the object itself: its *shallow size*.
    pub fn size(&self, node: Node) -> u64 {
        u64::from(self.objects[node as usize].words) * 8
    }

    /// A number that two objects share only if they are of the same class.
    pub fn class(&self, node: Node) -> u32 {
        self.objects[node as usize].class
    }

    /// The name of an object's class.
    pub fn class_name(&self, node: Node) -> &str {
        &self.classes[self.class(node) as usize].name
    }

    /// Visits an instance's fields, with the class that declares each.
    fn fields(&self, node: Node, mut visit: impl FnMut(u32, Id, Type, u64)) {
        let Entry::Instance(_, _, mut values) = self.entry(node) else { return };
        for class in self.lineage(self.class(node)) {
            for &(name, ty) in &self.classes[class as usize].fields {
                visit(class, name, ty, values.value(ty).expect("its length has been checked"));
            }
        }
    }

    /// The bits of an instance's field. Of several with this name, it is the oldest class's.
    pub fn field(&self, node: Node, wanted: &str) -> Option<u64> {
        let mut found = None;
        self.fields(node, |_, name, _, value| {
            found = self.is_named(name, wanted).then_some(value).or(found);
        });
        found
    }

    fn is_named(&self, name: Id, wanted: &str) -> bool {
        self.names.get(&name) == Some(&wanted.as_bytes())
    }

    // ANCHOR: references
    /// Visits the objects that one keeps alive.
    pub fn references(&self, node: Node, mut visit: impl FnMut(Link, Node)) {
        let mut visit = |link, id| self.find(id).into_iter().for_each(|to| visit(link, to));
        match self.entry(node) {
            Entry::Instance(..) => self.fields(node, |class, name, ty, value| {
                if ty == Type::Reference && !self.is_referent(class, name) {
                    visit(Link::Field(name), value);
                }
            }),
            Entry::Objects(_, _, mut elements) => {
                let ids = std::iter::from_fn(|| (!elements.is_empty()).then(|| elements.id()));
                ids.flatten().zip(0..).for_each(|(id, index)| visit(Link::Element(index), id));
            }
            Entry::Class(class) => {
                visit(Link::Hidden("its superclass"), class.parent);
                visit(Link::Hidden("its loader"), class.loader);
                let statics = class.statics.iter().filter(|it| it.1 == Type::Reference);
                statics.for_each(|&(name, _, id)| visit(Link::Static(name), id));
                class.others.iter().for_each(|&id| visit(Link::Hidden("its metadata"), id));
            }
            Entry::Primitives(..) | Entry::Root(..) => {}
        }
        // ANCHOR_END: references
        let class = &self.classes[self.class(node) as usize];
        if class.loader != 0 {
            visit(Link::Hidden("its class"), class.id);
        }
    }

    /// Whether a field is the one by which a weak, soft or phantom reference does not hold on.
    fn is_referent(&self, class: u32, name: Id) -> bool {
        self.classes[class as usize].name == "java.lang.ref.Reference"
            && self.is_named(name, "referent")
    }

    /// The roots. A class of one of the JDK's own loaders is never unloaded, so it counts as one.
    pub fn roots(&self) -> impl Iterator<Item = (Node, Reason)> {
        let built_in = ["jdk.internal.loader.ClassLoaders$", "sun.misc.Launcher$"];
        let is_built_in =
            move |loader| built_in.iter().any(|prefix| self.class_name(loader).starts_with(prefix));
        let lasting =
            self.classes.iter().filter(move |it| self.find(it.loader).is_none_or(is_built_in));
        let all = lasting.map(|class| (class.id, Reason::Class)).chain(self.roots.iter().copied());
        all.filter_map(|(id, reason)| Some((self.find(id)?, reason)))
    }

    /// The start of the text of a `java.lang.String`, safe to print.
    pub fn text(&self, node: Node) -> Option<String> {
        let node = Some(node).filter(|&node| self.class_name(node) == "java.lang.String")?;
        let array = self.find(self.field(node, "value")?)?;
        let Entry::Primitives(_, _, elements) = self.entry(array) else { return None };
        let pairs = || elements.bytes.as_chunks().0.iter().copied().take(LONGEST + 1);
        // Until JDK 9 the value is a `char[]`. Now it is bytes, in the processor's order.
        let mut units: Vec<u16> = match self.field(node, "coder") {
            None => pairs().map(u16::from_be_bytes).collect(),
            Some(0) => elements.bytes.iter().take(LONGEST + 1).map(|&it| it.into()).collect(),
            Some(_) => pairs().map(u16::from_le_bytes).collect(),
        };
        units.get_mut(LONGEST).into_iter().for_each(|last| *last = '…' as u16);
        Some(printable(&String::from_utf16_lossy(&units)))
    }

    /// An object as a person would name it: `class Main`, `int[100]`, `java.lang.String "tea"`.
    pub fn describe(&self, node: Node) -> String {
        let name = self.class_name(node);
        let sized = |count: usize| name.replacen("[]", &format!("[{count}]"), 1);
        match self.entry(node) {
            Entry::Class(class) => {
                let found = self.classes.iter().find(|it| it.id == class.id);
                format!("class {}", found.map_or("?", |it| &it.name))
            }
            Entry::Objects(_, _, it) => sized(it.bytes.len() / it.id_size),
            Entry::Primitives(_, ty, it) => sized(it.bytes.len() / Type::Primitive(ty).size(0)),
            _ => match self.text(node).or_else(|| self.thread_name(node)) {
                Some(text) => format!("{name} \"{text}\""),
                None => name.into(),
            },
        }
    }

    fn thread_name(&self, node: Node) -> Option<String> {
        let mut lineage = self.lineage(self.class(node));
        lineage.find(|&class| self.classes[class as usize].name == "java.lang.Thread")?;
        self.text(self.find(self.field(node, "name")?)?)
    }

    /// A link as Java source would follow it.
    pub fn describe_link(&self, link: Link) -> String {
        match link {
            Link::Field(name) => format!(".{}", self.name(name)),
            Link::Static(name) => format!("static {}", self.name(name)),
            Link::Element(index) => format!("[{index}]"),
            Link::Hidden(what) => format!("({what})"),
        }
    }

    /// Why an object is a root, in words.
    pub fn describe_reason(&self, reason: Reason) -> String {
        match reason {
            Reason::Class => "a class that is never unloaded".into(),
            Reason::Thread { .. } => "a running thread".into(),
            Reason::Unknown => "the VM itself".into(),
            Reason::Other(what) => what.into(),
            Reason::Local { thread, depth } => {
                let found = self.threads().find(|it| it.0 == thread);
                let Some((_, name, trace)) = found else { return "a local variable".into() };
                let frame = self.stack(trace).nth(depth as usize);
                let place = frame.map(|frame| format!(" of {frame}")).unwrap_or_default();
                format!("a local variable{place} in thread \"{name}\"")
            }
        }
    }

    /// The number, name and stack trace's number of each thread.
    pub fn threads(&self) -> impl Iterator<Item = (u32, String, u32)> {
        self.roots.iter().filter_map(|&(id, reason)| {
            let Reason::Thread { serial, trace } = reason else { return None };
            let name = self.find(id).and_then(|thread| self.thread_name(thread));
            Some((serial, name.unwrap_or_else(|| "?".into()), trace))
        })
    }

    /// The frames of a stack trace, innermost first.
    pub fn stack(&self, trace: u32) -> impl Iterator<Item = String> {
        let mut ids = self.traces.get(&trace).copied();
        std::iter::from_fn(move || ids.as_mut()?.id().ok()).map(|id| {
            let Some(frame) = self.frames.get(&id) else { return "?".into() };
            let class = self.class_serials.get(&frame.class_serial).copied().unwrap_or_default();
            let place = match frame.line {
                line @ 1.. => format!("{}:{line}", self.name(frame.file)),
                -3 => "Native Method".into(),
                _ => self.name(frame.file),
            };
            format!("{}.{}({place})", self.class_named(class), self.name(frame.method))
        })
    }

    /// The name and frames of the thread that ran out of memory, if that is why there is a dump.
    /// The VM marks it with a frame that it makes up.
    pub fn failing_thread(&self) -> Option<(String, Vec<String>)> {
        self.threads().find_map(|(_, name, trace)| {
            let mut frames = self.stack(trace);
            let is_marked = frames.next()?.starts_with("java.lang.OutOfMemoryError.<init>");
            is_marked.then(|| (name, frames.collect()))
        })
    }
}
