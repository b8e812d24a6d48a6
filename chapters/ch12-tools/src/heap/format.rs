//! HPROF, as it lies in the file: a header, then records, some of which hold the heap's entries.
//!
//! Every read is checked, and a failure carries its offset. Nothing is copied.

use std::fmt;

/// What a dump calls an object, a class or a name. For an object it is the address, and 0 is null.
pub type Id = u64;

/// Why a file cannot be read as a dump.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed {
    /// Where in the file.
    pub offset: usize,
    /// What is wrong there.
    pub problem: String,
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at offset {}: {}", self.offset, self.problem)
    }
}

impl std::error::Error for Malformed {}

/// What reading a dump gives.
pub type Result<T> = std::result::Result<T, Malformed>;

pub(super) fn malformed<T>(offset: usize, problem: impl Into<String>) -> Result<T> {
    Err(Malformed { offset, problem: problem.into() })
}

/// The tags of the records that we read. Any other can be skipped, since it gives its length.
#[allow(missing_docs, reason = "they have the format's own names")]
pub mod tag {
    pub const UTF8: u8 = 0x01;
    pub const LOAD_CLASS: u8 = 0x02;
    pub const FRAME: u8 = 0x04;
    pub const TRACE: u8 = 0x05;
    pub const HEAP_DUMP: u8 = 0x0C;
    pub const HEAP_DUMP_SEGMENT: u8 = 0x1C;
    pub const HEAP_DUMP_END: u8 = 0x2C;
}

/// The type of a field or of an array's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// An object or array, written as its id.
    Reference,
    /// One of [`PRIMITIVES`], by its index.
    Primitive(u8),
}

/// The name, descriptor and size of each primitive type, in the order of their codes.
pub const PRIMITIVES: [(&str, &str, usize); 8] = [
    ("boolean", "Z", 1),
    ("char", "C", 2),
    ("float", "F", 4),
    ("double", "D", 8),
    ("byte", "B", 1),
    ("short", "S", 2),
    ("int", "I", 4),
    ("long", "J", 8),
];

impl Type {
    /// The bytes that a value takes where a reference takes `reference`.
    pub fn size(self, reference: usize) -> usize {
        match self {
            Type::Reference => reference,
            Type::Primitive(index) => PRIMITIVES[usize::from(index)].2,
        }
    }
}

/// Why the VM keeps an object, whatever else points at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is a class that cannot be unloaded.
    Class,
    /// It is a running thread.
    Thread {
        /// The number by which other records name the thread.
        serial: u32,
        /// The number of its stack trace.
        trace: u32,
    },
    /// It is in a frame of a thread.
    Local {
        /// The thread's number.
        thread: u32,
        /// How far the frame is from the top.
        depth: u32,
    },
    /// The VM does not say.
    Unknown,
    /// Anything else, in words.
    Other(&'static str),
}

/// What the heap's part of a dump says of a class. Its name is in a record of its own.
#[derive(Debug)]
pub struct ClassEntry {
    /// Its `java.lang.Class`.
    pub id: Id,
    /// Its superclass.
    pub parent: Id,
    /// Its loader.
    pub loader: Id,
    /// Its signers, protection domain and constants.
    pub others: Vec<Id>,
    /// The name, type and value of each static field.
    pub statics: Vec<(Id, Type, u64)>,
    /// The name and type of each field that it adds to its instances.
    pub fields: Vec<(Id, Type)>,
}

// ANCHOR: entry
/// One thing in the heap's part of a dump.
#[derive(Debug)]
pub enum Entry<'a> {
    /// An object that is alive for this reason.
    Root(Id, Reason),
    /// A class, with its static fields.
    Class(Box<ClassEntry>),
    /// An object, its class, and its fields: the class's own, then each superclass's.
    Instance(Id, Id, Cursor<'a>),
    /// An array of references, its class, and its elements.
    Objects(Id, Id, Cursor<'a>),
    /// Any other array, an index into [`PRIMITIVES`], and its elements.
    Primitives(Id, u8, Cursor<'a>),
}
// ANCHOR_END: entry

/// A part of the file, which shrinks from the front as it is read.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    /// What is left.
    pub bytes: &'a [u8],
    /// Where that is in the file.
    pub offset: usize,
    /// The size of an [`Id`] in this file.
    pub id_size: usize,
}

impl<'a> Cursor<'a> {
    /// Reads the header, and returns the records.
    pub fn open(file: &'a [u8]) -> Result<Cursor<'a>> {
        if file.starts_with(&[0x1F, 0x8B]) {
            return malformed(0, "this is compressed: unpack it with gunzip first");
        }
        let versions = [b"JAVA PROFILE 1.0.1\0", b"JAVA PROFILE 1.0.2\0"];
        if !versions.iter().any(|version| file.starts_with(*version)) {
            return malformed(0, "this is not a heap dump, which starts `JAVA PROFILE 1.0.2`");
        }
        let mut cursor = Cursor { bytes: file, offset: 0, id_size: 0 };
        cursor.take(versions[0].len())?;
        cursor.id_size = match cursor.u32()? {
            size @ (4 | 8) => size as usize,
            size => return malformed(cursor.offset - 4, format!("ids cannot take {size} bytes")),
        };
        let _time = cursor.take(8)?;
        Ok(cursor)
    }

    /// Whether all of it has been read.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    // ANCHOR: record
    /// Splits off the next `count` bytes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<Cursor<'a>> {
        let Some((bytes, rest)) = self.bytes.split_at_checked(count) else {
            return Err(self.cut_short(count));
        };
        let part = Cursor { bytes, ..*self };
        (self.bytes, self.offset) = (rest, self.offset + count);
        Ok(part)
    }

    /// Reads a record, and returns its [tag] and its body.
    pub fn record(&mut self) -> Result<(u8, Cursor<'a>)> {
        let (tag, _time, length) = (self.u8()?, self.u32()?, self.u32()?);
        Ok((tag, self.take(length as usize)?))
    }
    // ANCHOR_END: record

    #[cold]
    fn cut_short(&self, count: usize) -> Malformed {
        let left = self.bytes.len();
        let problem = format!("the dump is cut short: {count} bytes should follow, but {left} do");
        Malformed { offset: self.offset, problem }
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.bytes.try_into().expect("it has that length"))
    }

    #[inline]
    fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    /// Reads four bytes, high byte first.
    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// Reads an id.
    #[inline]
    pub fn id(&mut self) -> Result<Id> {
        match self.id_size {
            8 => self.array().map(u64::from_be_bytes),
            _ => self.u32().map(Id::from),
        }
    }

    /// Reads the bits of a value.
    #[inline]
    pub fn value(&mut self, ty: Type) -> Result<u64> {
        match ty.size(self.id_size) {
            1 => self.u8().map(u64::from),
            2 => self.u16().map(u64::from),
            4 => self.u32().map(u64::from),
            _ => self.array().map(u64::from_be_bytes),
        }
    }

    fn ty(&mut self) -> Result<Type> {
        match self.u8()? {
            2 => Ok(Type::Reference),
            code @ 4..=11 => Ok(Type::Primitive(code - 4)),
            code => malformed(self.offset - 1, format!("{code} is not the code of a type")),
        }
    }

    // ANCHOR: entries
    /// Reads one entry from the body of a heap record.
    pub fn entry(&mut self) -> Result<Entry<'a>> {
        let (start, tag, id) = (self.offset, self.u8()?, self.id()?);
        Ok(match tag {
            0x20 => Entry::Class(Box::new(self.class(id)?)),
            0x21 => {
                let (_trace, class, length) = (self.u32()?, self.id()?, self.u32()?);
                Entry::Instance(id, class, self.take(length as usize)?)
            }
            0x22 => {
                let (_trace, count, class) = (self.u32()?, self.u32()?, self.id()?);
                Entry::Objects(id, class, self.take(count as usize * self.id_size)?)
            }
            0x23 => match (self.u32()?, self.u32()?, self.ty()?) {
                (_trace, count, ty @ Type::Primitive(index)) => {
                    Entry::Primitives(id, index, self.take(count as usize * ty.size(0))?)
                }
                _ => return malformed(start, "an array of primitives holds references"),
            },
            _ => Entry::Root(id, self.reason(tag, start)?),
        })
    }
    // ANCHOR_END: entries

    fn reason(&mut self, tag: u8, start: usize) -> Result<Reason> {
        Ok(match tag {
            0x01 => self.id().map(|_handle| Reason::Other("a global JNI handle"))?,
            0x02 | 0x03 => Reason::Local { thread: self.u32()?, depth: self.u32()? },
            0x04 | 0x06 => self.u32().map(|_thread| Reason::Other("a thread's native code"))?,
            0x05 => Reason::Class,
            0x07 => Reason::Other("a lock that is in use"),
            0x08 => Reason::Thread { serial: self.u32()?, trace: self.u32()? },
            0xFF => Reason::Unknown,
            _ => return malformed(start, format!("no entry has the tag {tag:#04x}")),
        })
    }

    fn class(&mut self, id: Id) -> Result<ClassEntry> {
        let (_trace, parent, loader) = (self.u32()?, self.id()?, self.id()?);
        let mut others = vec![self.id()?, self.id()?];
        let (_reserved, _size) = (self.take(2 * self.id_size)?, self.u32()?);
        for _ in 0..self.u16()? {
            let (_index, ty) = (self.u16()?, self.ty()?);
            others.extend((ty == Type::Reference).then_some(self.value(ty)?));
        }
        let mut statics = Vec::new();
        for _ in 0..self.u16()? {
            let (name, ty) = (self.id()?, self.ty()?);
            statics.push((name, ty, self.value(ty)?));
        }
        let fields = (0..self.u16()?).map(|_| Ok((self.id()?, self.ty()?)));
        let fields = fields.collect::<Result<_>>()?;
        Ok(ClassEntry { id, parent, loader, others, statics, fields })
    }
}
