//! A class at run time: its file, plus all that the VM has worked out from it.

mod array;
mod define;
mod host;
mod link;
mod loader;
mod member;
mod mirror;
mod module;
mod pool;
mod unload;

use std::fmt;
use std::mem::offset_of;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicU8, AtomicU32, Ordering};

pub(crate) use array::primitive_classes;
use ch01_classfile::{Access, BasicType, ClassFile};
use ch02_classloader::LoadedClass;
use ch02_classloader::layout::Layout;
pub(crate) use define::Injection;
pub use define::{Definition, Hidden};
pub use loader::{Loader, LoaderRef};
pub use member::{Field, FieldRef, Hints, Method, MethodRef};
pub(crate) use mirror::inject_fields;
pub use mirror::{CLASS_DATA, PROTECTION_DOMAIN};
pub use module::{Exports, Module, ModuleRef, Modules, Package};
pub use pool::{Resolved, RuntimePool};
use rustc_hash::FxHashMap;

use crate::metaspace::MetaSlice;
use crate::{Extensions, Meta};

/// A pointer to a class. Every object's header has one.
pub type ClassRef = Meta<Class>;

/// The number of superclasses that a class can find without a search.
const DISPLAY_SIZE: usize = 8;

/// What the objects of a class look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Fields, as the class's layout says.
    Instance,
    /// A `java.lang.Class`: its own fields, and then the static fields of the class that it
    /// mirrors. The pointer to that class is at this offset.
    Mirror(u16),
    /// A length, and elements of this type.
    Array(BasicType),
    /// There are none: the class stands for this primitive type.
    Primitive(BasicType),
}

/// How far a class has come (JVMS 5.4, 5.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// It has been defined.
    Loaded,
    /// It has been verified, and has a vtable.
    Linked,
    /// Some thread is running its static initialiser.
    Initializing,
    /// Its static initialiser threw.
    Erroneous,
    /// It is ready for use.
    Initialized,
}

/// Which subclass of `java.lang.ref.Reference` a class is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names are the library's")]
pub enum ReferenceKind {
    Soft,
    Weak,
    Final,
    Phantom,
}

/// A class, an interface, an array type or a primitive type. It displays as `Class.getName`.
///
/// Much of its interface is chapter 2's [`LoadedClass`], which [`ClassRef`] implements.
#[repr(C)] // keeps what the fast paths read in the first cache line
pub struct Class {
    /// What its objects look like.
    pub shape: Shape,
    /// The size of an instance in bytes.
    pub instance_size: u32,
    /// Its superclasses by depth, `Object` first and itself last, as far as there is room.
    display: [Option<ClassRef>; DISPLAY_SIZE],
    /// Its own place in the display of each subclass, if it has one.
    display_index: Option<u8>,
    state: AtomicU8,
    /// Which kind of weak reference its instances are, if any.
    pub reference_kind: Option<ReferenceKind>,
    /// Whether it has a `finalize` method that does something.
    pub has_finalizer: bool,
    /// Whether its loader can be unloaded, so that each instance must keep that loader alive.
    pub is_mortal: bool,
    /// For an array, the class of its elements.
    pub component: Option<ClassRef>,
    /// The first target in `tables`, where machine code can find it.
    vtable: AtomicPtr<MethodRef>,
    tables: OnceLock<link::Tables>,
    /// Where the fields of an instance go.
    pub layout: Layout,
    /// Where the static fields go, in the mirror.
    pub statics: Layout,
    /// Its direct superclass.
    pub superclass: Option<ClassRef>,
    /// Its defining loader.
    pub loader: LoaderRef,
    /// Its module.
    pub module: ModuleRef,
    /// The flags of its class file.
    pub access: Access,
    /// Whether no name leads to it (JEP 371).
    pub is_hidden: bool,
    /// Whether it is the JDK's own, and so needs no verifying.
    pub is_trusted: bool,
    /// The fields that it declares, and those that the VM injected.
    pub fields: MetaSlice<Field>,
    /// The methods that it declares, in the order of its class file.
    pub methods: MetaSlice<Method>,
    /// The entries of its constant pool that have been resolved.
    pub pool: RuntimePool,
    /// The host of its nest, once somebody has worked that out.
    pub nest_host: OnceLock<ClassRef>,
    /// Later chapters' state.
    pub extensions: Extensions,
    name: Box<str>,
    file: Option<Meta<ClassFile<'static>>>,
    /// Its superinterfaces: first the `direct_interfaces` that it names, and then the rest.
    interfaces: Box<[ClassRef]>,
    direct_interfaces: u16,
    itables: OnceLock<Box<[link::Itable]>>,
    method_index: OnceLock<FxHashMap<(&'static str, &'static str), MethodRef>>,
    /// The address of the root that holds its mirror, or zero.
    mirror: AtomicU32,
    array_class: OnceLock<ClassRef>,
}

impl Class {
    /// Where machine code finds the pointer to a linked class's vtable.
    pub const VTABLE_AT: i32 = offset_of!(Class, vtable) as i32;
    /// Where it finds the address of the root that holds the mirror, or zero.
    pub const MIRROR_AT: i32 = offset_of!(Class, mirror) as i32;

    /// Where it finds this class in every subclass, unless that takes a search.
    pub fn display_at(&self) -> Option<i32> {
        let at = |index| offset_of!(Class, display) + usize::from(index) * size_of::<ClassRef>();
        self.display_index.map(|index| at(index) as i32)
    }

    /// Its class file. Arrays and primitives have none.
    pub fn file(&self) -> Option<&ClassFile<'_>> {
        self.file.as_deref()
    }

    /// The name of the file that it was compiled from.
    pub fn source_file(&self) -> Option<&str> {
        self.file().and_then(|file| file.attributes.source_file(&file.pool).ok()?)
    }

    /// The type of a field that holds one of these: `Reference` unless the class is primitive.
    #[inline]
    pub fn basic_type(&self) -> BasicType {
        if let Shape::Primitive(ty) = self.shape { ty } else { BasicType::Reference }
    }

    /// Whether it stands for a primitive type or `void`.
    #[inline]
    pub fn is_primitive(&self) -> bool {
        matches!(self.shape, Shape::Primitive(_))
    }

    /// Whether it is an array type.
    #[inline]
    pub fn is_array(&self) -> bool {
        self.component.is_some()
    }

    /// Whether `new` can make one.
    pub fn is_instantiable(&self) -> bool {
        !self.access.intersects(Access::ABSTRACT | Access::INTERFACE)
    }

    /// How a descriptor spells it: `I`, `[I` or `Ljava/lang/String;`.
    pub fn descriptor(&self) -> String {
        match self.shape {
            Shape::Primitive(ty) => ty.letter().into(),
            Shape::Array(_) => self.name.to_string(),
            _ => format!("L{};", self.name),
        }
    }

    /// How far it has come.
    #[inline]
    pub fn state(&self) -> State {
        use State::*;
        let states = [Loaded, Linked, Initializing, Erroneous, Initialized];
        states[usize::from(self.state.load(Ordering::Acquire))]
    }

    /// Moves it on to a later state. A class never goes back.
    pub fn advance(&self, state: State) {
        self.state.fetch_max(state as u8, Ordering::Release);
    }
}

impl ClassRef {
    /// Whether an instance of this class is also an instance of `other` (JVMS 6.5, `checkcast`).
    ///
    /// A class has the same depth in the hierarchy wherever it is a superclass, so one look at
    /// that place in the display answers most questions.
    #[inline(always)]
    // ANCHOR: subtype
    pub fn is_subtype_of(self, other: ClassRef) -> bool {
        self.is_surely_subtype_of(other) || other.display_index.is_none() && self.search_for(other)
    }

    /// The part of [`ClassRef::is_subtype_of`] that needs no search. False may mean "not sure".
    #[inline(always)]
    pub fn is_surely_subtype_of(self, other: ClassRef) -> bool {
        let at = |index: u8| self.display[usize::from(index) % DISPLAY_SIZE];
        self == other || other.display_index.is_some_and(|index| at(index) == Some(other))
    }
    // ANCHOR_END: subtype

    /// Looks for an interface, an array type or a class that is too deep for the display.
    fn search_for(self, other: ClassRef) -> bool {
        match (self.component, other.component) {
            _ if other.is_interface() => self.interfaces.contains(&other),
            (Some(ours), Some(theirs)) => ours.is_subtype_of(theirs),
            _ => self.ancestry().any(|class| class == other),
        }
    }

    /// For an array, the class that is left when all its dimensions are gone. Otherwise itself.
    pub fn element(self) -> ClassRef {
        self.component.map_or(self, ClassRef::element)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = self.name.replace('/', ".");
        let is_hidden = self.is_hidden || self.component.is_some_and(|it| it.element().is_hidden);
        if let Some(plus) = name.rfind('+').filter(|_| is_hidden) {
            name.replace_range(plus..=plus, "/");
        }
        f.pad(&name)
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
