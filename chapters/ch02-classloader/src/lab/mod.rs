//! A VM that can load and link, and nothing else.
//!
//! It is the smallest [`Host`]: one thread, no heap, and loaders written in Rust. The chapter's
//! command, examples, tests and exercises run on it. Chapter 3 writes the real one.

mod class;
mod loader;
mod report;

use std::fmt;
use std::rc::Rc;

use ch01_classfile::{BasicType, ClassFile, Version};
use rustc_hash::FxHashMap;

pub use class::{Class, Field, Method};
pub use loader::{Loader, Source};

use self::loader::LoaderData;
use crate::error::dotted;
use crate::{Constraints, Dictionary, Host, Image, Jdk, LinkageError, LoadedClass, Lookup};
use crate::{Member, constrain, constrain_overrides, dispatch, record, require};
use crate::{resolve_supertypes, verify};

/// How many classes may be waiting for their supertypes. Each one uses some of Rust's stack.
const MAX_DEPTH: usize = 200;

/// Loaders, and the classes that they have loaded.
pub struct Lab {
    image: Rc<Image>,
    loaders: Vec<LoaderData>,
    constraints: Constraints<Class>,
    in_progress: Vec<(Loader, Box<str>)>,
    /// The classes that have no class file, by their elements' loader and their name.
    made: FxHashMap<(Loader, String), Class>,
    log: Vec<String>,
    depth: usize,
}

/// What Java would have thrown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    /// The exception's class, such as `java.lang.VerifyError`.
    pub class: String,
    /// Its detail message.
    pub message: String,
}

impl Thrown {
    /// An exception of a class in `java.lang`.
    pub fn new(class: &str, message: impl Into<String>) -> Thrown {
        Thrown { class: format!("java.lang.{class}"), message: message.into() }
    }
}

impl From<LinkageError> for Thrown {
    fn from(error: LinkageError) -> Thrown {
        Thrown { class: dotted(error.class_name()), message: error.message }
    }
}

impl fmt::Display for Thrown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.class, self.message)
    }
}

impl std::error::Error for Thrown {}

impl Lab {
    /// A lab on the JDK that [`Jdk::find`] finds.
    pub fn new() -> Result<Lab, Box<dyn std::error::Error>> {
        Ok(Lab::on(Rc::new(Image::open(&Jdk::find(None)?.image_path())?)))
    }

    /// A lab with only the bootstrap loader, which here sees every module of the image.
    pub fn on(image: Rc<Image>) -> Lab {
        let mut lab = Lab {
            image,
            loaders: Vec::new(),
            constraints: Constraints::default(),
            in_progress: Vec::new(),
            made: FxHashMap::default(),
            log: Vec::new(),
            depth: 0,
        };
        lab.loader("bootstrap", |lab, _, name| lab.find_boot_class(name));
        lab
    }

    /// The JDK's classes.
    pub fn image(&self) -> Rc<Image> {
        self.image.clone()
    }

    /// Loads a class as the VM would for code that `loader` defined.
    pub fn load(&mut self, loader: Loader, name: &str) -> Result<Class, Thrown> {
        require(self, &loader, name)
    }

    /// Makes a class from bytes. This is `ClassLoader.defineClass`.
    // ANCHOR: define
    pub fn define(&mut self, loader: Loader, name: &str, bytes: &[u8]) -> Result<Class, Thrown> {
        if name.starts_with("java/") && loader != Loader::BOOT {
            let package = dotted(crate::package_of(name));
            return Err(Thrown::new(
                "SecurityException",
                format!("Prohibited package name: {package}"),
            ));
        }
        let class = self.derive(loader, name, bytes, "")?;
        let class = record(self, &loader, class)?;
        self.note(loader, "defines", name);
        Ok(class)
    }
    // ANCHOR_END: define

    /// Makes a class that no name leads to. This is `Lookup.defineHiddenClass`.
    pub fn define_hidden(
        &mut self,
        loader: Loader,
        name: &str,
        bytes: &[u8],
    ) -> Result<Class, Thrown> {
        self.derive(loader, name, bytes, "+hidden")
    }

    fn derive(
        &mut self,
        loader: Loader,
        name: &str,
        bytes: &[u8],
        suffix: &str,
    ) -> Result<Class, Thrown> {
        if self.in_progress.len() > MAX_DEPTH {
            return Err(Thrown::new("StackOverflowError", format!("while loading {name}")));
        }
        // ANCHOR: derive
        let malformed = |error| LinkageError::from_format(&error, name);
        Version::of(bytes).and_then(|v| v.check(Version::LATEST_MAJOR, true)).map_err(malformed)?;
        let file = ClassFile::parse(bytes).map_err(malformed)?;
        file.check().map_err(malformed)?;
        let actual = file.name().map_err(malformed)?;
        if actual != name {
            return Err(Thrown::new(
                "NoClassDefFoundError",
                format!("{name} (wrong name: {actual})"),
            ));
        }
        let supertypes = resolve_supertypes(self, &loader, &file)?;
        // ANCHOR_END: derive
        let class = Class::new(loader, format!("{name}{suffix}"), &file, bytes, supertypes);
        let class = class.map_err(malformed)?;
        class.build_vtable()?;
        Ok(class)
    }

    /// Links a class, after its supertypes. Like HotSpot, it trusts the bootstrap loader's code.
    // ANCHOR: link
    pub fn link(&mut self, class: &Class) -> Result<(), Thrown> {
        if class.is_linked() {
            return Ok(());
        }
        for parent in class.superclass().into_iter().chain(class.interfaces()) {
            self.link(&parent)?;
        }
        if let Some(file) = class.file().filter(|_| class.loader() != Loader::BOOT) {
            self.note(class.loader(), "verifies", class.name());
            verify(self, class, &file)?;
        }
        constrain_overrides(self, &dispatch::vtable(class)?.overrides)?;
        if !class.is_interface() {
            constrain_overrides(self, &dispatch::itables(class).overrides)?;
        }
        class.mark_linked();
        Ok(())
    }
    // ANCHOR_END: link

    /// Finds the method that code in `from` names, and imposes the loader constraints of a call.
    /// Access checks are left to chapter 4.
    // ANCHOR: resolve
    pub fn resolve_method(
        &mut self,
        from: &Class,
        [owner, name, descriptor]: [&str; 3],
    ) -> Result<Method, Thrown> {
        let class = self.load(from.loader(), owner)?;
        let find = if class.is_interface() {
            dispatch::find_interface_method
        } else {
            dispatch::find_method
        };
        let wanted = || format!("{}.{name}{descriptor}", dotted(owner));
        let method = find(&class, name, descriptor)
            .ok_or_else(|| Thrown::new("NoSuchMethodError", wanted()))?;
        let when = || format!("when resolving method '{}'", wanted());
        constrain(self, descriptor, &from.loader(), &method.class().loader(), when)?;
        Ok(method)
    }
    // ANCHOR_END: resolve

    /// What the loaders have been asked and have done since the last call, one line for each.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    fn note(&mut self, loader: Loader, verb: &str, name: &str) {
        let indent = "  ".repeat(self.depth);
        self.log.push(format!("{indent}{} {verb} {name}", self.loader_name(loader)));
    }

    fn make(&mut self, loader: Loader, name: String, supertypes: &[&str]) -> Result<Class, Thrown> {
        let key = (loader, name);
        if !self.made.contains_key(&key) {
            let supertypes = supertypes.iter().map(|name| self.load(Loader::BOOT, name));
            let class = Class::without_file(loader, &key.1, supertypes.collect::<Result<_, _>>()?);
            class.build_vtable()?;
            self.made.insert(key.clone(), class);
        }
        Ok(self.made[&key].clone())
    }
}

impl Host for Lab {
    type Class = Class;
    type Loader = Loader;
    type Error = Thrown;

    fn dictionary<'a>(&'a self, loader: &'a Loader) -> &'a Dictionary<Class> {
        &self.loaders[loader.0].dictionary
    }

    fn is_boot(&self, loader: &Loader) -> bool {
        *loader == Loader::BOOT
    }

    fn find_boot_class(&mut self, name: &str) -> Lookup<Lab> {
        let image = self.image();
        image.find_class(name).map(|(_, bytes)| self.define(Loader::BOOT, name, bytes)).transpose()
    }

    fn call_load_class(&mut self, loader: &Loader, name: &str) -> Lookup<Lab> {
        self.ask(*loader, name)
    }

    fn error(&mut self, error: LinkageError) -> Thrown {
        error.into()
    }

    /// A lab's loader says "not found" with `None`, so there is never anything to wrap.
    fn wrap_not_found(&mut self, _name: &str, error: Thrown) -> Thrown {
        error
    }

    fn array_of(&mut self, component: &Class) -> Result<Class, Thrown> {
        let primitive =
            BasicType::PRIMITIVES.into_iter().find(|&ty| *component == self.primitive(ty));
        let name = match (primitive, component.name()) {
            (Some(ty), _) => format!("[{}", ty.letter()),
            (_, array) if array.starts_with('[') => format!("[{array}"),
            (_, class) => format!("[L{class};"),
        };
        let supertypes = ["java/lang/Object", "java/lang/Cloneable", "java/io/Serializable"];
        self.make(component.loader(), name, &supertypes)
    }

    fn primitive(&mut self, ty: BasicType) -> Class {
        self.make(Loader::BOOT, ty.java_name().into(), &[]).expect("it has no supertypes to load")
    }

    fn constraints(&self) -> &Constraints<Class> {
        &self.constraints
    }

    fn in_progress(&mut self) -> &mut Vec<(Loader, Box<str>)> {
        &mut self.in_progress
    }

    fn describe_loader(&mut self, loader: &Loader) -> String {
        format!("'{}'", self.loader_name(*loader))
    }

    fn module_name(&mut self, loader: &Loader, package: &str) -> Option<String> {
        self.image.module_of(package).filter(|_| *loader == Loader::BOOT).map(String::from)
    }
}
