//! What this crate needs to know about a class that has been loaded.
//!
//! The host builds classes and owns their memory. We see them through handles, which are cheap
//! to clone and equal only when they stand for the same class. These methods only read: they
//! must not load a class, run Java or block.

use ch01_classfile::Access;

use crate::dispatch::Slot;

/// A handle to a loaded class or interface.
// ANCHOR: loaded_class
pub trait LoadedClass: Clone + Eq {
    /// A handle to a class loader. The bootstrap loader has one too.
    type Loader: Clone + Eq;
    /// A handle to a method.
    type Method: Member<Class = Self>;
    /// A handle to a field.
    type Field: Member<Class = Self>;

    /// The name in internal form, such as `java/lang/String`.
    fn name(&self) -> &str;
    /// The defining loader.
    fn loader(&self) -> Self::Loader;
    /// The access flags of the class file (not those of its `InnerClasses` entry).
    fn access(&self) -> Access;
    /// The direct superclass. An interface's is `Object`, and `Object` has none.
    fn superclass(&self) -> Option<Self>;
    /// The direct superinterfaces, in the order of the class file.
    fn interfaces(&self) -> impl Iterator<Item = Self>;
    // ANCHOR_END: loaded_class
    /// Whether the `PermittedSubclasses` attribute lists `name`; `None` if the class is not sealed.
    fn permits(&self, name: &str) -> Option<bool>;
    /// The declared methods, always in the same order. Tables are indexed by this position.
    fn methods(&self) -> impl Iterator<Item = Self::Method>;
    /// The declared method with this name and descriptor. Building tables takes linear time
    /// provided that this does better than a linear search in large classes.
    fn declared_method(&self, name: &str, descriptor: &str) -> Option<Self::Method>;
    /// The declared field with this name and descriptor.
    fn declared_field(&self, name: &str, descriptor: &str) -> Option<Self::Field>;
    /// The slots that [`vtable`](crate::dispatch::vtable) gave for this class.
    fn vtable(&self) -> impl Iterator<Item = Slot<Self::Method>>;

    /// Whether this is an interface.
    fn is_interface(&self) -> bool {
        self.access().contains(Access::INTERFACE)
    }

    /// The package, such as `java/lang`. Override this if hidden classes' names end in `/suffix`.
    fn package(&self) -> &str {
        package_of(self.name())
    }

    /// Whether both are in one *run-time package*: same package, same loader (JVMS 5.3).
    // ANCHOR: same_package
    fn same_runtime_package(&self, other: &Self) -> bool {
        self.loader() == other.loader() && self.package() == other.package()
    }
    // ANCHOR_END: same_package

    /// This class, then its superclasses up to `Object`.
    fn ancestry(&self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.clone()), Self::superclass)
    }

    /// Every superinterface, direct or not, once each. A host that keeps this list may return it.
    fn all_interfaces(&self) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        let add_direct = |found: &mut Vec<Self>, class: Self| {
            for interface in class.interfaces() {
                if !found.contains(&interface) {
                    found.push(interface);
                }
            }
        };
        self.ancestry().for_each(|class| add_direct(&mut found, class));
        let mut next = 0;
        while let Some(interface) = found.get(next).cloned() {
            add_direct(&mut found, interface);
            next += 1;
        }
        found
    }
}

/// A handle to a field or a method.
pub trait Member: Clone + Eq {
    /// The handle to its class.
    type Class;

    /// The class that declares it.
    fn class(&self) -> Self::Class;
    /// Its name.
    fn name(&self) -> &str;
    /// Its descriptor.
    fn descriptor(&self) -> &str;
    /// Its access flags.
    fn access(&self) -> Access;
}

/// The package part of an internal name: empty for the unnamed package.
pub fn package_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(package, _)| package)
}
