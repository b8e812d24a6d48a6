//! Attributes (JVMS §4.7): named blocks of bytes, which are how the format grows.
//!
//! Each says how long it is, so a reader can step over those that it does not know or need.
//! [`Attributes`] has a method for each one that the specification defines.

mod annotation;
mod class;
mod code;
mod module;
mod stack_map;

pub use annotation::{Annotation, Element, ElementValue, PathStep, Target, TypeAnnotation};
pub use class::{BootstrapMethod, EnclosingMethod, InnerClass, Parameter, RecordComponent};
pub use code::{Code, Handler, LineNumber, LocalVariable};
pub use module::{Export, Module, Provide, Require};
pub use stack_map::{Frame, FrameKind, VerificationType};

use crate::error::{FormatError, Result};
use crate::{ConstantPool, Decode, Reader, Table};

// ANCHOR: attribute
/// A name, and some bytes whose meaning depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// Its name, as a `Utf8` entry.
    pub name_index: u16,
    /// Its contents.
    pub body: Reader<'a>,
}

impl<'a> Decode<'a> for Attribute<'a> {
    #[inline]
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let name_index = reader.read()?;
        let length: u32 = reader.read()?;
        Ok(Attribute { name_index, body: reader.split(length as usize)? })
    }
}

/// The attributes of a class, field, method, method body or record component.
pub type Attributes<'a> = Table<'a, Attribute<'a>>;
// ANCHOR_END: attribute

impl<'a> Attribute<'a> {
    /// Its contents.
    pub fn bytes(&self) -> &'a [u8] {
        self.body.rest()
    }

    /// Decodes its contents as a `T`, which must use them up exactly.
    pub fn decode_as<T: Decode<'a>>(&self, pool: &ConstantPool<'_>) -> Result<T> {
        let mut body = self.body;
        let end = body.offset() + body.rest().len();
        match body.read() {
            Ok(value) if body.rest().is_empty() => Ok(value),
            Err(error) if error.offset() < end => Err(error),
            _ => {
                let (name, length) = (pool.utf8(self.name_index)?, self.bytes().len());
                let message = format!("Wrong {name} attribute length {length}");
                Err(FormatError::new(self.body.offset().saturating_sub(4), message))
            }
        }
    }
}

/// A table whose count takes one byte rather than two.
#[derive(Clone, Copy)]
pub struct ShortTable<'a, T>(pub Table<'a, T>);

impl<'a, T: Decode<'a>> Decode<'a> for ShortTable<'a, T> {
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let len: u8 = reader.read()?;
        Table::of(len.into(), reader).map(ShortTable)
    }
}

impl<'a, T> std::ops::Deref for ShortTable<'a, T> {
    type Target = Table<'a, T>;

    fn deref(&self) -> &Table<'a, T> {
        &self.0
    }
}

impl<'a, T: Decode<'a> + std::fmt::Debug> std::fmt::Debug for ShortTable<'a, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a> Attributes<'a> {
    // ANCHOR: named
    /// The attributes called `name`. Only the debugging tables may occur more than once.
    #[inline]
    pub fn named(
        &self,
        pool: &ConstantPool<'_>,
        name: &str,
    ) -> impl Iterator<Item = Attribute<'a>> {
        self.iter().filter(move |it| pool.utf8_bytes(it.name_index) == Ok(name.as_bytes()))
    }

    /// The first attribute called `name`, decoded.
    pub fn find_as<T: Decode<'a>>(&self, pool: &ConstantPool<'_>, name: &str) -> Result<Option<T>> {
        self.named(pool, name).next().map(|attribute| attribute.decode_as(pool)).transpose()
    }
    // ANCHOR_END: named

    /// The contents of the first attribute called `name`.
    #[inline]
    pub fn find(&self, pool: &ConstantPool<'_>, name: &str) -> Option<&'a [u8]> {
        self.named(pool, name).next().map(|attribute| attribute.bytes())
    }

    /// The rows of all the tables called `name`. A damaged table has none.
    fn rows<T: Decode<'a>>(&self, pool: &ConstantPool<'_>, name: &str) -> impl Iterator<Item = T> {
        self.named(pool, name).filter_map(|it| it.decode_as::<Table<T>>(pool).ok()).flatten()
    }

    /// The rows of a method body's `LineNumberTable`s, in no particular order.
    pub fn line_numbers(&self, pool: &ConstantPool<'_>) -> impl Iterator<Item = LineNumber> {
        self.rows(pool, "LineNumberTable")
    }

    /// The rows of a method body's `LocalVariableTable`s.
    pub fn local_variables(&self, pool: &ConstantPool<'_>) -> impl Iterator<Item = LocalVariable> {
        self.rows(pool, "LocalVariableTable")
    }

    /// The rows of its `LocalVariableTypeTable`s, which have signatures in place of descriptors.
    pub fn local_types(&self, pool: &ConstantPool<'_>) -> impl Iterator<Item = LocalVariable> {
        self.rows(pool, "LocalVariableTypeTable")
    }

    /// The descriptors of the annotations that reflection can see, such as
    /// `Ljava/lang/Deprecated;`. Damaged annotations do not stop a class from loading.
    pub fn annotation_types<'p>(
        &self,
        pool: &'p ConstantPool<'_>,
    ) -> impl Iterator<Item = &'p str> {
        self.rows(pool, "RuntimeVisibleAnnotations")
            .filter_map(|annotation: Annotation| pool.utf8(annotation.type_index).ok())
    }

    /// The name of the file that a class was compiled from, without its folder.
    pub fn source_file<'p>(&self, pool: &'p ConstantPool<'_>) -> Result<Option<&'p str>> {
        self.find_as(pool, "SourceFile")?.map(|index| pool.utf8(index)).transpose()
    }

    /// The generic type that erasure took from a class, member or record component.
    pub fn signature<'p>(&self, pool: &'p ConstantPool<'_>) -> Result<Option<&'p str>> {
        self.find_as(pool, "Signature")?.map(|index| pool.utf8(index)).transpose()
    }
}

macro_rules! decoders {
    ($($(#[$doc:meta])* $method:ident: $name:literal => $type:ty,)*) => {
        impl<'a> Attributes<'a> {$(
            $(#[$doc])*
            pub fn $method(&self, pool: &ConstantPool<'_>) -> Result<Option<$type>> {
                self.find_as(pool, $name)
            }
        )*}
    };
}

decoders! {
    /// A method's body.
    code: "Code" => Code<'a>,
    /// The constant that a static field holds before any code runs.
    constant_value: "ConstantValue" => u16,
    /// The classes in a method's `throws` clause.
    exceptions: "Exceptions" => Table<'a, u16>,
    /// The types in a method's frame wherever its paths meet, for the verifier.
    stack_map_table: "StackMapTable" => Table<'a, Frame<'a>>,
    /// The methods that link a class's dynamic call sites and constants.
    bootstrap_methods: "BootstrapMethods" => Table<'a, BootstrapMethod<'a>>,
    /// Every nested class that a class declares or mentions.
    inner_classes: "InnerClasses" => Table<'a, InnerClass>,
    /// Where a local or anonymous class was declared.
    enclosing_method: "EnclosingMethod" => EnclosingMethod,
    /// The class to whose nest this one claims to belong.
    nest_host: "NestHost" => u16,
    /// The classes that may claim to belong to this one's nest.
    nest_members: "NestMembers" => Table<'a, u16>,
    /// The classes that may extend this sealed one.
    permitted_subclasses: "PermittedSubclasses" => Table<'a, u16>,
    /// The components of a record class.
    record: "Record" => Table<'a, RecordComponent<'a>>,
    /// The names and flags of a method's parameters.
    method_parameters: "MethodParameters" => ShortTable<'a, Parameter>,
    /// The annotations that reflection can see.
    visible_annotations: "RuntimeVisibleAnnotations" => Table<'a, Annotation<'a>>,
    /// The annotations that only tools can see.
    invisible_annotations: "RuntimeInvisibleAnnotations" => Table<'a, Annotation<'a>>,
    /// The annotations on each parameter that reflection can see.
    visible_parameter_annotations:
        "RuntimeVisibleParameterAnnotations" => ShortTable<'a, Table<'a, Annotation<'a>>>,
    /// The annotations on each parameter that only tools can see.
    invisible_parameter_annotations:
        "RuntimeInvisibleParameterAnnotations" => ShortTable<'a, Table<'a, Annotation<'a>>>,
    /// The annotations on uses of types that reflection can see.
    visible_type_annotations: "RuntimeVisibleTypeAnnotations" => Table<'a, TypeAnnotation<'a>>,
    /// The annotations on uses of types that only tools can see.
    invisible_type_annotations: "RuntimeInvisibleTypeAnnotations" => Table<'a, TypeAnnotation<'a>>,
    /// The default value of an annotation interface's element.
    annotation_default: "AnnotationDefault" => ElementValue<'a>,
    /// What a `module-info.class` declares.
    module: "Module" => Module<'a>,
    /// All the packages of a module, exported or not.
    module_packages: "ModulePackages" => Table<'a, u16>,
    /// The class that `java -m` runs.
    module_main_class: "ModuleMainClass" => u16,
}
