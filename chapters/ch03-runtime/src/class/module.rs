//! Modules (JVMS 5.3.6): who reads whom, and what each exports.
//!
//! The library works the graph out and tells the VM, which needs it for one question only:
//! whether a class may use a public class of another module.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use ch02_classloader::LoadedClass;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use crate::{ClassRef, Handle, KnownField, LoaderRef, Meta, Root, Thread};

/// A pointer to a module.
pub type ModuleRef = Meta<Module>;

pub(super) static MODULE: KnownField<Option<ModuleRef>> =
    KnownField::new("java/lang/Module", "vmModule");
static MODULE_LOADER: KnownField<Handle> = KnownField::new("java/lang/Module", "loader");
static MODULE_NAME: KnownField<Handle> = KnownField::new("java/lang/Module", "name");
static UNNAMED_MODULE: KnownField<Handle> =
    KnownField::new("java/lang/ClassLoader", "unnamedModule");

/// One module, named or not.
pub struct Module {
    /// Its name, unless it is a loader's unnamed module.
    pub name: Option<Box<str>>,
    /// Its loader.
    pub loader: LoaderRef,
    /// Its version, if it has one.
    pub version: Mutex<Option<Box<str>>>,
    /// The modules that it reads.
    pub reads: Mutex<FxHashSet<ModuleRef>>,
    /// Whether it reads every unnamed module.
    pub reads_unnamed: AtomicBool,
    object: Root,
}

/// One package of a named module.
pub struct Package {
    /// Its module.
    pub module: ModuleRef,
    /// Who may use its public classes.
    pub exports: Mutex<Exports>,
}

/// To whom a package is exported.
#[derive(Default)]
pub struct Exports {
    /// To every module.
    pub to_all: bool,
    /// To every unnamed module.
    pub to_unnamed: bool,
    /// To these.
    pub to: Vec<ModuleRef>,
}

/// The state of the module system.
pub struct Modules {
    /// The module that every other reads. It exists before the library has defined it.
    pub java_base: ModuleRef,
    /// Whether the library has finished building the graph. Until then, all access is allowed.
    pub enforced: AtomicBool,
}

impl Modules {
    pub(crate) fn new(boot: LoaderRef) -> Modules {
        Modules { java_base: Module::create(boot, Some("java.base")), enforced: false.into() }
    }
}

impl Module {
    /// Makes a module that has no packages and no object yet.
    pub fn create(loader: LoaderRef, name: Option<&str>) -> ModuleRef {
        loader.arena.alloc(Module {
            name: name.map(Box::from),
            loader,
            version: Mutex::default(),
            reads: Mutex::default(),
            reads_unnamed: false.into(),
            object: loader.roots.add(None),
        })
    }

    /// Its `java.lang.Module`. This is null early in the boot, before there can be one.
    pub fn object(&self, t: &Thread) -> Handle {
        match (self.object.get(t), t.get(self.loader.object())) {
            (None, Some(loader)) if self.name.is_none() => loader.get(&UNNAMED_MODULE),
            (object, _) => object.into(),
        }
    }

    /// Whether its classes may use those that `other` exports.
    pub fn can_read(&self, t: &Thread, other: ModuleRef) -> bool {
        self.name.is_none()
            || other == t.vm.modules.java_base
            || other.name.is_none() && self.reads_unnamed.load(SeqCst)
            || self.reads.lock().contains(&other)
    }
}

impl ModuleRef {
    /// Ties it to its `java.lang.Module`, and tells the mirrors that were made without one.
    pub fn bind(self, t: &Thread, object: Handle) {
        self.object.put(t.get(object));
        MODULE.set(t, object, Some(self));
        if self == t.vm.modules.java_base || self.name.is_none() {
            let classes = self.loader.classes().into_iter().filter(|class| class.module == self);
            classes.for_each(|class| super::mirror::set_module(t, class, object));
        }
    }

    /// Whether it lets `reader` use the public classes of one of its packages.
    pub fn exports(self, package: &str, reader: ModuleRef) -> bool {
        self.loader.packages.read().get(package).is_none_or(|package| {
            let exports = package.exports.lock();
            exports.to_all
                || exports.to_unnamed && reader.name.is_none()
                || exports.to.contains(&reader)
        })
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "module {name}"),
            None => f.write_str("unnamed module"),
        }
    }
}

impl Thread {
    /// The module behind a `java.lang.Module`, unless that is a named one not yet defined.
    pub fn module_of(&self, object: Handle) -> Option<ModuleRef> {
        let unnamed = || self.loader_of(MODULE_LOADER.get(self, object)).unnamed_module();
        MODULE.get(self, object).or_else(|| MODULE_NAME.get(self, object).is_null().then(unnamed))
    }

    /// The module in which `loader` puts the classes of a package.
    pub fn module_for(&self, loader: LoaderRef, package: &str) -> ModuleRef {
        let base = self.vm.modules.java_base;
        match loader.packages.read().get(package) {
            Some(package) => package.module,
            None if loader.is_boot() && self.vm.image.module_of(package) == Some("java.base") => {
                base
            }
            None => loader.unnamed_module(),
        }
    }

    /// Why the class `name` in `module` may not use the public class `target`, if it may not.
    pub fn why_unreadable(
        &self,
        name: &str,
        module: ModuleRef,
        target: ClassRef,
    ) -> Option<String> {
        let (theirs, package) = (target.module, target.package());
        if module == theirs || !self.vm.modules.enforced.load(SeqCst) {
            return None;
        }
        let describe = |module: ModuleRef| match self.get(module.object(self)) {
            Some(object) if module.name.is_none() => {
                format!("{module} @{:#010x}", object.identity_hash())
            }
            _ => module.to_string(),
        };
        let reason = if !module.can_read(self, theirs) {
            format!("{} does not read {}", describe(module), describe(theirs))
        } else if !theirs.exports(package, module) {
            let package = package.replace('/', ".");
            format!("{} does not export {package} to {}", describe(theirs), describe(module))
        } else {
            return None;
        };
        let (name, ours, theirs) = (name.replace('/', "."), describe(module), describe(theirs));
        Some(format!(
            "class {name} (in {ours}) cannot access class {target} (in {theirs}) because {reason}"
        ))
    }

    /// Says where two classes are from, as HotSpot does at the end of many messages.
    pub fn whereabouts(&self, a: ClassRef, b: ClassRef) -> String {
        let place = |class: ClassRef| {
            format!("in {} of loader {}", class.module, class.loader.describe(self))
        };
        if a.module == b.module {
            format!("{a} and {b} are {}", place(a))
        } else {
            format!("{a} is {}; {b} is {}", place(a), place(b))
        }
    }
}
