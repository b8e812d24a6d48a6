//! The line between the rules of loading and the VM that obeys them.
//!
//! Loading a class may call `ClassLoader.loadClass`, which is Java, which needs an interpreter
//! and a heap. So the rules are written against a [`Host`] that supplies such things.
//!
//! Invariant: no lock of this crate is held across a call to a host's `&mut self` method. Those
//! may run any Java code, load more classes and collect garbage.

use ch01_classfile::BasicType;

use crate::{Constraints, Dictionary, LinkageError, LoadedClass};

/// One thread's view of a VM.
// ANCHOR: host
pub trait Host {
    /// A handle to a class.
    type Class: LoadedClass<Loader = Self::Loader>;
    /// A handle to a class loader.
    type Loader: Clone + Eq;
    /// A thrown exception. We only pass it on.
    type Error;

    /// The classes that `loader` is known to have loaded.
    fn dictionary<'a>(&'a self, loader: &'a Self::Loader) -> &'a Dictionary<Self::Class>;
    /// Whether this is the bootstrap loader.
    fn is_boot(&self, loader: &Self::Loader) -> bool;
    /// Searches the bootstrap loader's image and path, and defines the class if it is there.
    fn find_boot_class(&mut self, name: &str) -> Lookup<Self>;
    /// Calls `loader.loadClass`. `name` is in internal form, and never that of an array.
    fn call_load_class(&mut self, loader: &Self::Loader, name: &str) -> Lookup<Self>;
    /// Throws.
    fn error(&mut self, error: LinkageError) -> Self::Error;
    // ANCHOR_END: host

    /// If `error` is a `ClassNotFoundException`, makes it the cause of a `NoClassDefFoundError`
    /// for `name`. Any other error is returned as it is.
    fn wrap_not_found(&mut self, name: &str, error: Self::Error) -> Self::Error;
    /// The class of arrays of `component`: the same one every time.
    fn array_of(&mut self, component: &Self::Class) -> Result<Self::Class, Self::Error>;
    /// The class that stands for a primitive type, such as `int.class`.
    fn primitive(&mut self, ty: BasicType) -> Self::Class;
    /// The VM's one table of loader constraints.
    fn constraints(&self) -> &Constraints<Self::Class>;
    /// The classes whose supertypes this thread is loading. It starts empty.
    fn in_progress(&mut self) -> &mut Vec<(Self::Loader, Box<str>)>;
    /// A loader as messages name it: `'app'`, `'bootstrap'`, `MyLoader @1b6d3586`.
    fn describe_loader(&mut self, loader: &Self::Loader) -> String;

    /// A loader's parent, as messages name it, if the host knows.
    fn describe_parent(&mut self, _loader: &Self::Loader) -> Option<String> {
        None
    }

    /// The named module that holds a loader's package, or `None` for its unnamed module.
    fn module_name(&mut self, _loader: &Self::Loader, _package: &str) -> Option<String> {
        None
    }

    /// Why the class `name`, being defined by `loader`, may not use the public class `target`:
    /// its module does not read the target's, or the package is not exported to it.
    /// The text follows "superclass access check failed: ". `None` allows the access.
    fn module_refusal(
        &mut self,
        _loader: &Self::Loader,
        _name: &str,
        _target: &Self::Class,
    ) -> Option<String> {
        None
    }

    /// Whether this loader's classes may extend classes that they cannot access. The accessors
    /// that reflection generates on JDK 17 and 21, each in a `DelegatingClassLoader`, do.
    fn skips_access_checks(&mut self, _loader: &Self::Loader) -> bool {
        false
    }
}

/// The answer to a search: the class, `None` if there is none, or an exception.
pub type Lookup<H> = Result<Option<<H as Host>::Class>, <H as Host>::Error>;
