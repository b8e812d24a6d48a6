//! What the methods of one class share: its constant pool, translated into types on demand.

use std::borrow::Cow;

use ch01_classfile::{ClassFile, FieldType, MemberKind, MemberRef, MethodDescriptor};
use rustc_hash::FxHashMap;

use super::fault::{Fault, Result, ensure};
use super::hierarchy::{ClassId, Hierarchy};
use super::types::{Name, Type};
use crate::ErrorKind;

/// How many slots and handlers one method may have us look at. Real methods need a tiny part of
/// this, and a crafted one could need hours and gigabytes.
const BUDGET: usize = 1 << 29;

pub(super) struct ClassContext<'a> {
    pub file: &'a ClassFile<'a>,
    pub hierarchy: &'a mut dyn Hierarchy,
    /// The class being verified.
    pub this: Type,
    /// For each [`Name`], its text and, once loaded, its class.
    names: Vec<(Cow<'a, str>, Option<ClassId>)>,
    numbers: FxHashMap<&'a str, Name>,
    /// The `Class` constants and the member references that have been translated, by index.
    classes: FxHashMap<u16, Type>,
    members: FxHashMap<u16, Reference<'a>>,
    /// The parameters of every [`Signature`], end to end.
    parameters: Vec<Type>,
    /// How much of its [`BUDGET`] the current method has used.
    pub spent: usize,
}

/// A descriptor as types. A field's has no parameters.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature {
    first: u32,
    pub count: u32,
    pub result: Option<Type>,
}

/// A reference to a field or a method.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub text: MemberRef<'a>,
    pub owner: Type,
    pub signature: Signature,
}

impl<'a> ClassContext<'a> {
    pub fn new(file: &'a ClassFile<'a>, hierarchy: &'a mut dyn Hierarchy) -> Result<Self> {
        let this_name = file.name()?;
        let is_hidden = hierarchy.name(ClassId::CURRENT) != this_name;
        let mut context = ClassContext {
            file,
            hierarchy,
            this: Type::Top,
            names: Vec::new(),
            numbers: FxHashMap::default(),
            classes: FxHashMap::default(),
            members: FxHashMap::default(),
            parameters: Vec::new(),
            spent: 0,
        };
        context.name("java/lang/Object"); // the first name is `Name::OBJECT`
        let this = if is_hidden { context.pin(ClassId::CURRENT) } else { context.name(this_name) };
        context.names[this.0 as usize].1 = Some(ClassId::CURRENT);
        context.this = Type::Object(this, 0);
        Ok(context)
    }

    pub fn spend(&mut self, work: usize) -> Result {
        self.spent += work;
        ensure!(self.spent <= BUDGET, "Method is too complex to verify");
        Ok(())
    }

    fn name(&mut self, text: &'a str) -> Name {
        *self.numbers.entry(text).or_insert_with(|| {
            self.names.push((text.into(), None));
            Name(self.names.len() as u32 - 1)
        })
    }

    /// A name for a class that was not found by its name, which to our loader may mean another.
    pub fn pin(&mut self, class: ClassId) -> Name {
        let known = self.names.iter().position(|(_, loaded)| *loaded == Some(class));
        Name(known.unwrap_or_else(|| {
            self.names.push((self.hierarchy.name(class).to_owned().into(), Some(class)));
            self.names.len() - 1
        }) as u32)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.names[name.0 as usize].0
    }

    pub fn load(&mut self, name: Name) -> Result<ClassId> {
        let (text, loaded) = &mut self.names[name.0 as usize];
        match *loaded {
            Some(class) => Ok(class),
            None => Ok(*loaded.insert(self.hierarchy.load(text)?)),
        }
    }

    /// The type of the instances of a class.
    pub fn instance(&mut self, name: &'a str) -> Type {
        Type::Object(self.name(name), 0)
    }

    fn value(&mut self, ty: FieldType<'a>) -> Type {
        let (element, dimensions) = (ty.element(), ty.dimensions() as u8);
        match element.class_name() {
            Some(class) => Type::Object(self.name(class), dimensions),
            None if dimensions == 0 => Type::of_basic(element.basic_type()),
            None => Type::Primitives(element.basic_type(), dimensions),
        }
    }

    /// The type that a field descriptor spells.
    pub fn field_type(&mut self, descriptor: &'a str) -> Result<Type> {
        Ok(self.value(FieldType::parse(descriptor).ok_or_else(|| illegal(descriptor))?))
    }

    /// The types that a method descriptor spells.
    pub fn signature(&mut self, descriptor: &'a str) -> Result<Signature> {
        let parsed = MethodDescriptor::parse(descriptor).ok_or_else(|| illegal(descriptor))?;
        let first = self.parameters.len() as u32;
        for parameter in parsed.parameters() {
            let parameter = self.value(parameter);
            self.parameters.push(parameter);
        }
        let result = parsed.return_type().map(|result| self.value(result));
        Ok(Signature { first, count: self.parameters.len() as u32 - first, result })
    }

    pub fn parameter(&self, signature: Signature, position: u32) -> Type {
        self.parameters[(signature.first + position) as usize]
    }

    /// The type that a `Class` constant names.
    pub fn class(&mut self, index: u16) -> Result<Type> {
        if let Some(&known) = self.classes.get(&index) {
            return Ok(known);
        }
        let class = match self.file.pool.class_name(index)? {
            _ if index == self.file.this_class => self.this,
            name if name.starts_with('[') => self.field_type(name)?,
            name => self.instance(name),
        };
        self.classes.insert(index, class);
        Ok(class)
    }

    /// Whether `class` is the direct superclass of the class being verified.
    pub fn is_superclass(&mut self, class: Type) -> Result<bool> {
        Ok(self.file.super_class != 0 && self.class(self.file.super_class)? == class)
    }

    /// The field or method that a constant refers to.
    pub fn member(&mut self, index: u16) -> Result<Reference<'a>> {
        if let Some(&known) = self.members.get(&index) {
            return Ok(known);
        }
        let text = self.file.pool.member_ref(index)?;
        let signature = if text.kind == MemberKind::Field {
            Signature { result: Some(self.field_type(text.descriptor)?), ..Signature::default() }
        } else {
            self.signature(text.descriptor)?
        };
        let reference = Reference { text, owner: self.class(text.class_index)?, signature };
        self.members.insert(index, reference);
        Ok(reference)
    }

    /// A type as messages and traces spell it.
    pub fn show(&self, ty: Type) -> String {
        let element = match ty {
            Type::Top => "-",
            Type::Int => "int",
            Type::Float => "float",
            Type::Long => "long",
            Type::Double => "double",
            Type::Upper => "(2nd half)",
            Type::Null => "null",
            Type::Object(name, _) => self.text(name),
            Type::Primitives(basic, _) => basic.java_name(),
            Type::UninitializedThis => "uninitializedThis",
            Type::Uninitialized(pc) => &format!("uninitialized({pc})"),
            Type::ReturnAddress(pc) => &format!("returnAddress({pc})"),
        };
        format!("{element}{}", "[]".repeat(ty.dimensions().into()))
    }

    pub fn show_all(&self, types: &[Type]) -> Vec<String> {
        types.iter().map(|&ty| self.show(ty)).collect()
    }
}

fn illegal(descriptor: &str) -> Fault {
    Fault::new(ErrorKind::ClassFormat, format!("Illegal descriptor \"{descriptor}\""))
}
