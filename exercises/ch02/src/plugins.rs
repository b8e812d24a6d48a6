//! The words of the plugin-host project: what a plugin is, what you write, and what the VM does for
//! you. Names of classes and packages are in internal form, with slashes.

use std::collections::HashMap;
use std::ops::RangeInclusive;

pub use ch02_classloader::lab::Thrown;
pub use ch02_classloader::package_of;

/// A part of a program that gets a class loader of its own.
#[derive(Clone, Debug, Default)]
pub struct Plugin {
    /// Its name. No two plugins that are installed have the same one.
    pub name: String,
    /// The plugin that it delegates to. With none, that is the bootstrap loader.
    pub parent: Option<String>,
    /// Its class path. A jar has the bytes of each class, by name.
    pub jars: Vec<HashMap<String, Vec<u8>>>,
    /// The packages that it offers to others.
    pub exports: Vec<Export>,
    /// The packages that it needs from others. It never exports one of these.
    pub imports: Vec<Import>,
}

/// A package that a plugin offers.
#[derive(Clone, Debug)]
pub struct Export {
    /// Its name.
    pub package: String,
    /// Its version.
    pub version: u32,
    /// The other packages that its signatures mention. The plugin imports or exports each of them.
    pub uses: Vec<String>,
}

/// A package that a plugin needs.
#[derive(Clone, Debug)]
pub struct Import {
    /// Its name.
    pub package: String,
    /// The versions that will do.
    pub versions: RangeInclusive<u32>,
}

/// A class loader. You choose the numbers, and the VM makes one loader for each that it sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loader(pub usize);

/// A class, which is a name together with a defining loader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    /// Its name.
    pub name: String,
    /// Its defining loader, or `None` for the bootstrap loader.
    pub definer: Option<Loader>,
}

/// A class, or `None` for a `ClassNotFoundException`, or some other exception.
pub type Answer = Result<Option<Class>, Thrown>;

/// A plugin needs something that no installed plugin can give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unresolved;

/// The three native methods on which `java.lang.ClassLoader` is built.
// ANCHOR: vm
pub trait Vm {
    /// Asks the bootstrap loader.
    fn find_bootstrap_class(&mut self, name: &str) -> Answer;
    /// Looks in a loader's dictionary, and asks nobody.
    fn find_loaded_class(&mut self, loader: Loader, name: &str) -> Option<Class>;
    /// Makes a class. On the way, the VM calls [`Host::load_class`] for each of its supertypes.
    fn define_class(&mut self, loader: Loader, name: &str, bytes: &[u8]) -> Result<Class, Thrown>;
}
// ANCHOR_END: vm

/// What you write.
// ANCHOR: host
pub trait Host: Default + 'static {
    /// Gives a plugin a loader. If that fails, nothing changes.
    fn install(&mut self, plugin: Plugin) -> Result<(), Unresolved>;
    /// The loader of the installed plugin that has this name.
    fn loader(&self, plugin: &str) -> Option<Loader>;
    /// `loader.loadClass(name)`.
    fn load_class(&self, vm: &mut dyn Vm, loader: Loader, name: &str) -> Answer;
}
// ANCHOR_END: host
