//! The VM's side of a class loader: the memory, roots and tables of the classes that it defined.

use std::fmt;
use std::sync::{Arc, OnceLock};

use ch02_classloader::{Dictionary, LoadedClass};
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::{Module, ModuleRef, Package};
use crate::metaspace::Arena;
use crate::{ClassRef, Extensions, Handle, KnownField, Meta, Ref, Result, Root, RootTable, Thread};

/// A pointer to a loader.
pub type LoaderRef = Meta<Loader>;

const CLASS_LOADER: &str = "java/lang/ClassLoader";
pub(super) static LOADER: KnownField<Option<LoaderRef>> = KnownField::new(CLASS_LOADER, "vmLoader");
static NAME_AND_ID: KnownField<Handle> = KnownField::new(CLASS_LOADER, "nameAndId");
static PARENT: KnownField<Handle> = KnownField::new(CLASS_LOADER, "parent");

/// One class loader.
pub struct Loader {
    /// The memory of its classes.
    pub arena: Arc<Arena>,
    /// The objects to which its classes refer.
    pub roots: RootTable,
    /// The class that it gave for each name.
    pub dictionary: Dictionary<ClassRef>,
    /// The packages of its named modules.
    pub packages: RwLock<FxHashMap<Box<str>, Meta<Package>>>,
    /// Later chapters' state.
    pub extensions: Extensions,
    /// Whether it can be unloaded. The three that the JDK starts with cannot.
    pub is_mortal: bool,
    /// The root that holds its `java.lang.ClassLoader`. The bootstrap loader has none.
    pub object_root: Option<Root>,
    unnamed_module: OnceLock<ModuleRef>,
    pub(super) defined: Mutex<Vec<ClassRef>>,
}

impl Loader {
    pub(crate) fn create(object: Option<Ref<'_>>) -> LoaderRef {
        let is_built_in = |class: ClassRef| {
            class.loader.is_boot() && class.name().starts_with("jdk/internal/loader/ClassLoaders$")
        };
        let is_mortal = object.is_some_and(|object| !is_built_in(object.class()));
        let arena = Arc::new(if is_mortal { Arena::mortal() } else { Arena::default() });
        let roots = RootTable::new(arena.clone());
        arena.alloc(Loader {
            is_mortal,
            object_root: object.map(|object| roots.add(Some(object))),
            arena: arena.clone(),
            roots,
            dictionary: Dictionary::default(),
            packages: RwLock::default(),
            extensions: Extensions::default(),
            unnamed_module: OnceLock::new(),
            defined: Mutex::default(),
        })
    }

    /// Whether this is the bootstrap loader.
    #[inline]
    pub fn is_boot(&self) -> bool {
        self.object_root.is_none()
    }

    /// Its `java.lang.ClassLoader`, which is null for the bootstrap loader.
    pub fn object(&self) -> Handle {
        self.object_root.map_or(Handle::NULL, Handle::from)
    }

    /// The classes that it defined, in order, with their array classes.
    pub fn classes(&self) -> Vec<ClassRef> {
        self.defined.lock().clone()
    }

    /// Whether its object is exactly of the library class with this name.
    pub fn is_a(&self, t: &Thread, class: &str) -> bool {
        let actual = t.get(self.object()).map(Ref::class);
        actual.is_some_and(|actual| actual.name() == class && actual.loader.is_boot())
    }

    /// Whether it is the bootstrap or the platform loader, which alone may define `java.*`.
    pub fn is_privileged(&self, t: &Thread) -> bool {
        self.is_boot() || self.is_a(t, "jdk/internal/loader/ClassLoaders$PlatformClassLoader")
    }

    /// As messages name it: `'app'`, `'bootstrap'` or `MyLoader @1b6d3586`.
    pub fn describe(&self, t: &Thread) -> String {
        t.get(self.object()).map_or_else(|| "'bootstrap'".into(), |object| name_of(t, object))
    }

    /// Its name, its parent's, and so on, short of the bootstrap loader.
    pub fn lineage(&self, t: &Thread) -> Vec<String> {
        let line = std::iter::successors(t.get(self.object()), |object| t.get(object.get(&PARENT)));
        // The field is final, but `Unsafe` could still make a circle.
        line.take(64).map(|object| name_of(t, object)).collect()
    }
}

fn name_of(t: &Thread, loader: Ref<'_>) -> String {
    t.optional_text(loader.get(&NAME_AND_ID)).unwrap_or_else(|| loader.class().to_string())
}

impl LoaderRef {
    /// The module of those of its classes that are in no named one.
    pub fn unnamed_module(self) -> ModuleRef {
        *self.unnamed_module.get_or_init(|| Module::create(self, None))
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_boot() { f.write_str("bootstrap") } else { write!(f, "loader {self:p}") }
    }
}

impl Thread {
    /// The loader behind a `java.lang.ClassLoader`. Null means the bootstrap loader.
    pub fn loader_of(&self, object: Handle) -> LoaderRef {
        let Some(object) = self.get(object) else { return self.vm.boot_loader };
        if let Some(loader) = object.get(&LOADER) {
            return loader;
        }
        let mut loaders = self.vm.loaders.lock();
        object.get(&LOADER).unwrap_or_else(|| {
            let loader = Loader::create(Some(object));
            loaders.push(loader);
            object.set(&LOADER, Some(loader));
            loader
        })
    }

    /// The class that a name in internal form means to `loader`, or `NoClassDefFoundError`.
    pub fn load_class(&mut self, loader: LoaderRef, name: &str) -> Result<ClassRef> {
        ch02_classloader::require(self, &loader, name)
    }

    /// Like [`Thread::load_class`], but a missing class is `None` from the bootstrap loader, and
    /// from any other is the `ClassNotFoundException` that it threw.
    pub fn find_class(&mut self, loader: LoaderRef, name: &str) -> Result<Option<ClassRef>> {
        ch02_classloader::load(self, &loader, name)
    }

    /// Loads a class of the library.
    pub fn boot_class(&mut self, name: &str) -> Result<ClassRef> {
        self.load_class(self.vm.boot_loader, name)
    }

    /// The class that a field descriptor, or `V`, means to `loader`.
    pub fn load_type(&mut self, loader: LoaderRef, descriptor: &str) -> Result<ClassRef> {
        match descriptor.as_bytes() {
            [b'L', .., b';'] => self.load_class(loader, &descriptor[1..descriptor.len() - 1]),
            &[letter] if let Some(ty) = primitive_type(letter) => Ok(self.vm.primitive(ty)),
            _ => self.load_class(loader, descriptor),
        }
    }
}

fn primitive_type(letter: u8) -> Option<ch01_classfile::BasicType> {
    use ch01_classfile::BasicType;
    BasicType::from_letter(letter).filter(|&ty| ty != BasicType::Reference)
}
