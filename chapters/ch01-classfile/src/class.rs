//! The outline of a class file (JVMS §4.1), and the parser that finds it.

use crate::error::{Result, ensure};
use crate::reader::structures;
use crate::{Access, Attributes, Code, ConstantPool, Decode, Reader, Table, Version};

/// The first four bytes of every class file.
pub const MAGIC: u32 = 0xCAFE_BABE;

// ANCHOR: class
/// One class or interface, borrowed from the bytes of its file.
#[derive(Clone, Debug)]
pub struct ClassFile<'a> {
    /// The version of the format.
    pub version: Version,
    /// The constants. Every `u16` below is an index into this.
    pub pool: ConstantPool<'a>,
    /// `public`, `final`, `interface` and so on.
    pub access: Access,
    /// This class.
    pub this_class: u16,
    /// Its superclass, or zero for `java.lang.Object`.
    pub super_class: u16,
    /// The interfaces that it names itself.
    pub interfaces: Table<'a, u16>,
    /// The fields that it declares. Inherited ones are not here.
    pub fields: Vec<Member<'a>>,
    /// The methods that it declares, constructors included.
    pub methods: Vec<Member<'a>>,
    /// Everything else.
    pub attributes: Attributes<'a>,
}
// ANCHOR_END: class

// ANCHOR: member
structures! {
    /// A field or a method. The two have the same shape.
    pub struct Member<'a> {
        /// `public`, `static` and so on.
        pub access: Access,
        /// Its name, as a `Utf8` entry.
        pub name_index: u16,
        /// Its type, as a `Utf8` entry.
        pub descriptor_index: u16,
        /// Everything else, including a method's bytecode.
        pub attributes: Attributes<'a>,
    }
}
// ANCHOR_END: member

// ANCHOR: header
pub(crate) fn read_header(reader: &mut Reader<'_>) -> Result<Version> {
    let magic: u32 = reader.read()?;
    ensure!(magic == MAGIC, 0, "Incompatible magic value {magic}");
    Ok(Version { minor: reader.read()?, major: reader.read()? })
}
// ANCHOR_END: header

fn read_members<'a>(reader: &mut Reader<'a>) -> Result<Vec<Member<'a>>> {
    let count: u16 = reader.read()?;
    let mut members = Vec::with_capacity(count.into());
    for _ in 0..count {
        members.push(Member::decode(reader)?);
    }
    Ok(members)
}

impl<'a> ClassFile<'a> {
    // ANCHOR: parse
    /// Finds the parts of a class file. [`ClassFile::check`] says whether they are legal.
    pub fn parse(bytes: &'a [u8]) -> Result<ClassFile<'a>> {
        ensure!(i32::try_from(bytes.len()).is_ok(), 0, "More than 2 GiB of data");
        let reader = &mut Reader::new(bytes);
        let file = ClassFile {
            version: read_header(reader)?,
            pool: ConstantPool::parse(bytes, reader)?,
            access: reader.read()?,
            this_class: reader.read()?,
            super_class: reader.read()?,
            interfaces: reader.read()?,
            fields: read_members(reader)?,
            methods: read_members(reader)?,
            attributes: reader.read()?,
        };
        ensure!(reader.rest().is_empty(), reader.offset(), "Extra bytes at the end");
        Ok(file)
    }
    // ANCHOR_END: parse

    /// The internal name of this class, such as `java/util/Map$Entry`.
    pub fn name(&self) -> Result<&str> {
        self.pool.class_name(self.this_class)
    }

    /// The internal name of its superclass, if it has one.
    pub fn super_name(&self) -> Result<Option<&str>> {
        (self.super_class != 0).then(|| self.pool.class_name(self.super_class)).transpose()
    }

    /// The internal names of its direct superinterfaces.
    pub fn interface_names(&self) -> impl ExactSizeIterator<Item = Result<&str>> {
        self.interfaces.iter().map(|index| self.pool.class_name(index))
    }

    /// The method that it declares with this name and descriptor.
    pub fn method(&self, name: &str, descriptor: &str) -> Option<&Member<'a>> {
        self.methods.iter().find(|method| {
            method.name(&self.pool) == Ok(name) && method.descriptor(&self.pool) == Ok(descriptor)
        })
    }
}

impl<'a> Member<'a> {
    /// Its name. A constructor is `<init>` and a static initialiser `<clinit>`.
    #[inline]
    pub fn name<'p>(&self, pool: &'p ConstantPool<'_>) -> Result<&'p str> {
        pool.utf8(self.name_index)
    }

    /// Its type, such as `I` for a field or `(I)V` for a method.
    #[inline]
    pub fn descriptor<'p>(&self, pool: &'p ConstantPool<'_>) -> Result<&'p str> {
        pool.utf8(self.descriptor_index)
    }

    /// Its body, unless it is abstract, native or a field.
    pub fn code(&self, pool: &ConstantPool<'_>) -> Result<Option<Code<'a>>> {
        self.attributes.code(pool)
    }

    /// Where it begins in the file.
    pub fn offset(&self) -> usize {
        self.attributes.offset().saturating_sub(8)
    }
}
