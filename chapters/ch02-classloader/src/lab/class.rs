//! The lab's classes: reference-counted, and equal only to themselves.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::rc::{Rc, Weak};

use ch01_classfile::{Access, BasicType, ClassFile, FormatError};
use rustc_hash::FxHashMap;

use super::Loader;
use crate::dispatch::{self, Slot};
use crate::layout::Layout;
use crate::{LinkageError, LoadedClass, Member, Supertypes};

/// A handle to a class in a [`Lab`](super::Lab).
#[derive(Clone)]
pub struct Class(Rc<ClassData>);

// ANCHOR: class
struct ClassData {
    name: String,
    loader: Loader,
    access: Access,
    supertypes: Supertypes<Class>,
    fields: Members,
    methods: Members,
    layout: Layout,
    vtable: OnceCell<Vec<Slot<WeakMethod>>>,
    // ANCHOR_END: class
    /// Each field's offset, unless it is static.
    offsets: Vec<Option<u32>>,
    permitted: Option<Vec<String>>,
    bytes: Box<[u8]>,
    linked: Cell<bool>,
}

/// A method's class and position. The link is weak because a class's table lists its own methods.
type WeakMethod = (Weak<ClassData>, usize);

/// Names, descriptors and flags, in the order of the file.
#[derive(Default)]
struct Members {
    all: Vec<(String, String, Access)>,
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Members {
    fn read(file: &ClassFile, members: &[ch01_classfile::Member]) -> Result<Members, FormatError> {
        let mut read = Members::default();
        for member in members {
            let (name, descriptor) = (member.name(&file.pool)?, member.descriptor(&file.pool)?);
            read.by_name.entry(name.into()).or_default().push(read.all.len());
            read.all.push((name.into(), descriptor.into(), member.access));
        }
        Ok(read)
    }

    fn find(&self, name: &str, descriptor: &str) -> Option<usize> {
        self.by_name.get(name)?.iter().copied().find(|&i| self.all[i].1 == descriptor)
    }
}

impl ClassData {
    fn empty(loader: Loader, name: String, supertypes: Supertypes<Class>) -> ClassData {
        ClassData {
            name,
            loader,
            access: Access::PUBLIC | Access::FINAL | Access::ABSTRACT,
            layout: supertypes.superclass.as_ref().map_or(Layout::object(), |c| c.layout().clone()),
            supertypes,
            fields: Members::default(),
            methods: Members::default(),
            vtable: OnceCell::new(),
            offsets: Vec::new(),
            permitted: None,
            bytes: Box::default(),
            linked: Cell::new(false),
        }
    }

    fn lay_out(&mut self) {
        let is_instance = |field: &(_, _, Access)| !field.2.contains(Access::STATIC);
        let types: Vec<_> = (self.fields.all.iter().filter(|field| is_instance(field)))
            .filter_map(|field| BasicType::from_letter(field.1.bytes().next()?))
            .collect();
        let (layout, offsets) = self.layout.extend(&types);
        let mut offsets = offsets.into_iter();
        self.layout = layout;
        self.offsets =
            self.fields.all.iter().map(|f| is_instance(f).then(|| offsets.next())?).collect();
    }
}

impl Class {
    pub(super) fn new(
        loader: Loader,
        name: String,
        file: &ClassFile,
        bytes: &[u8],
        supertypes: Supertypes<Class>,
    ) -> Result<Class, FormatError> {
        let permitted = file.attributes.permitted_subclasses(&file.pool)?;
        let permitted = permitted.filter(|_| file.version.since(17)).map(|classes| {
            classes.iter().map(|index| file.pool.class_name(index).map(String::from)).collect()
        });
        let mut data = ClassData {
            access: file.access,
            fields: Members::read(file, &file.fields)?,
            methods: Members::read(file, &file.methods)?,
            permitted: permitted.transpose()?,
            bytes: bytes.into(),
            ..ClassData::empty(loader, name, supertypes)
        };
        data.lay_out();
        Ok(Class(Rc::new(data)))
    }

    /// An array class or a primitive type. Its superclass, if any, comes first in `supertypes`.
    pub(super) fn without_file(loader: Loader, name: &str, supertypes: Vec<Class>) -> Class {
        let mut supertypes = supertypes.into_iter();
        let supertypes =
            Supertypes { superclass: supertypes.next(), interfaces: supertypes.collect() };
        Class(Rc::new(ClassData::empty(loader, name.into(), supertypes)))
    }

    pub(super) fn build_vtable(&self) -> Result<(), LinkageError> {
        let slots =
            dispatch::vtable(self)?.slots.into_iter().map(|Slot { method, outcome, open }| Slot {
                method: (Rc::downgrade(&method.class.0), method.position),
                outcome,
                open,
            });
        self.0.vtable.get_or_init(|| slots.collect());
        Ok(())
    }

    /// The file that it was defined from. Arrays and primitive types have none.
    pub fn file(&self) -> Option<ClassFile<'_>> {
        ClassFile::parse(&self.0.bytes).ok()
    }

    /// The shape of its instances.
    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// The fields that it declares.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        (0..self.0.fields.all.len()).map(|position| Field { class: self.clone(), position })
    }

    /// Whether [`Lab::link`](super::Lab::link) has succeeded for it.
    pub fn is_linked(&self) -> bool {
        self.0.linked.get()
    }

    pub(super) fn mark_linked(&self) {
        self.0.linked.set(true);
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Class) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Class {}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {:?}", self.name(), self.loader())
    }
}

impl LoadedClass for Class {
    type Loader = Loader;
    type Method = Method;
    type Field = Field;

    fn name(&self) -> &str {
        &self.0.name
    }

    fn loader(&self) -> Loader {
        self.0.loader
    }

    fn access(&self) -> Access {
        self.0.access
    }

    fn superclass(&self) -> Option<Class> {
        self.0.supertypes.superclass.clone()
    }

    fn interfaces(&self) -> impl Iterator<Item = Class> {
        self.0.supertypes.interfaces.iter().cloned()
    }

    fn permits(&self, name: &str) -> Option<bool> {
        self.0.permitted.as_ref().map(|names| names.iter().any(|permitted| permitted == name))
    }

    fn methods(&self) -> impl Iterator<Item = Method> {
        (0..self.0.methods.all.len()).map(|position| Method { class: self.clone(), position })
    }

    fn declared_method(&self, name: &str, descriptor: &str) -> Option<Method> {
        Some(Method { position: self.0.methods.find(name, descriptor)?, class: self.clone() })
    }

    fn declared_field(&self, name: &str, descriptor: &str) -> Option<Field> {
        Some(Field { position: self.0.fields.find(name, descriptor)?, class: self.clone() })
    }

    fn vtable(&self) -> impl Iterator<Item = Slot<Method>> {
        self.0.vtable.get().into_iter().flatten().map(|slot| {
            let class = Class(slot.method.0.upgrade().expect("a class keeps its supertypes alive"));
            let method = Method { class, position: slot.method.1 };
            Slot { method, outcome: slot.outcome, open: slot.open }
        })
    }
}

macro_rules! member {
    ($(#[$doc:meta])* $name:ident in $list:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name {
            class: Class,
            position: usize,
        }

        impl Member for $name {
            type Class = Class;

            fn class(&self) -> Class {
                self.class.clone()
            }

            fn name(&self) -> &str {
                &self.class.0.$list.all[self.position].0
            }

            fn descriptor(&self) -> &str {
                &self.class.0.$list.all[self.position].1
            }

            fn access(&self) -> Access {
                self.class.0.$list.all[self.position].2
            }
        }
    };
}

member! {
    /// A handle to a method. It displays as `Class.name(descriptor)`.
    Method in methods
}
member! {
    /// A handle to a field.
    Field in fields
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}{}", self.class.name(), self.name(), self.descriptor())
    }
}

impl Field {
    /// Where it lies in an instance, unless it is static.
    pub fn offset(&self) -> Option<u32> {
        self.class.0.offsets[self.position]
    }
}
