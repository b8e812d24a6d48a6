//! What a class may extend and implement (JVMS 5.3.5, steps 3 and 4).
//!
//! javac checked all this once, against the supertypes that it saw. Those that the loader finds
//! today may be different ones, so we check again.

use ch01_classfile::{Access, ClassFile};

use crate::error::dotted;
use crate::{ErrorKind, Host, LinkageError, LoadedClass, package_of, require, whereabouts};

/// The direct supertypes of a class that is being defined.
#[derive(Clone, Debug)]
pub struct Supertypes<C> {
    /// The superclass. Only `java.lang.Object` has none.
    pub superclass: Option<C>,
    /// The superinterfaces, in the order of the class file.
    pub interfaces: Vec<C>,
}

/// Loads the direct supertypes of the class that `loader` is defining from `file`, and checks
/// that it may have them. The file must have passed [`ClassFile::check`].
// ANCHOR: resolve
pub fn resolve_supertypes<H: Host>(
    host: &mut H,
    loader: &H::Loader,
    file: &ClassFile,
) -> Result<Supertypes<H::Class>, H::Error> {
    let heir = Heir::of(loader, file).map_err(|error| host.error(error))?;
    if host.in_progress().iter().any(|(other, name)| other == loader && **name == *heir.name) {
        return Err(host.error(LinkageError::new(ErrorKind::ClassCircularity, heir.name)));
    }
    host.in_progress().push((loader.clone(), heir.name.into()));
    let supertypes = heir.load_supertypes(host); // may define more classes, and so come back here
    host.in_progress().pop();
    supertypes
}
// ANCHOR_END: resolve

/// The class being defined, which has no handle yet.
struct Heir<'a, L> {
    loader: &'a L,
    name: &'a str,
    access: Access,
    superclass: Option<&'a str>,
    interfaces: Vec<&'a str>,
}

impl<'a, L: Clone + Eq> Heir<'a, L> {
    fn of(loader: &'a L, file: &'a ClassFile) -> Result<Self, LinkageError> {
        let name = file.name().map_err(|error| LinkageError::from_format(&error, "<Unknown>"))?;
        let malformed = |error| LinkageError::from_format(&error, name);
        Ok(Heir {
            loader,
            name,
            access: file.access,
            superclass: file.super_name().map_err(malformed)?,
            interfaces: file.interface_names().collect::<Result<_, _>>().map_err(malformed)?,
        })
    }

    /// Interfaces come first, as in HotSpot: a loader can see the order.
    fn load_supertypes<H: Host<Loader = L>>(
        &self,
        host: &mut H,
    ) -> Result<Supertypes<H::Class>, H::Error> {
        let mut load = |name: &str, as_interface: bool| {
            let parent = require(host, self.loader, name)?;
            self.check(host, &parent, as_interface).map_err(|error| host.error(error))?;
            Ok(parent)
        };
        let interfaces = self.interfaces.iter().map(|name| load(name, true));
        let interfaces = interfaces.collect::<Result<_, _>>()?;
        let superclass = self.superclass.map(|name| load(name, false)).transpose()?;
        Ok(Supertypes { superclass, interfaces })
    }

    // ANCHOR: check
    fn check<H: Host<Loader = L>>(
        &self,
        host: &mut H,
        parent: &H::Class,
        as_interface: bool,
    ) -> Result<(), LinkageError> {
        let above = || dotted(parent.name());
        let complaint = if as_interface && !parent.is_interface() {
            let place = whereabouts(host, &parent.loader(), parent.name());
            format!("can not implement {}, because it is not an interface ({place})", above())
        } else if !as_interface && parent.is_interface() {
            format!("has interface {} as super class", above())
        } else if parent.access().contains(Access::FINAL) {
            format!("cannot inherit from final class {}", above())
        } else if !self.is_permitted(host, parent) {
            format!("cannot {} {}", self.sealed_relation(as_interface), above())
        } else {
            return self.check_access(host, parent);
        };
        let message = format!("class {} {complaint}", dotted(self.name));
        Err(LinkageError::new(ErrorKind::IncompatibleClassChange, message))
    }
    // ANCHOR_END: check

    fn sealed_relation(&self, as_interface: bool) -> &'static str {
        match (as_interface, self.access.contains(Access::INTERFACE)) {
            (false, _) => "inherit from sealed class",
            (true, false) => "implement sealed interface",
            (true, true) => "extend sealed interface",
        }
    }

    /// A sealed class lists names, and anybody can take a name. So the heir must be a neighbour.
    fn is_permitted<H: Host<Loader = L>>(&self, host: &mut H, parent: &H::Class) -> bool {
        parent.permits(self.name).is_none_or(|listed| {
            listed
                && self.shares_module(host, parent)
                && (self.access.contains(Access::PUBLIC) || self.shares_package(parent))
        })
    }

    fn check_access<H: Host<Loader = L>>(
        &self,
        host: &mut H,
        parent: &H::Class,
    ) -> Result<(), LinkageError> {
        if self.shares_package(parent) || host.skips_access_checks(self.loader) {
            return Ok(());
        }
        let message = if parent.access().contains(Access::PUBLIC) {
            let Some(why) = host.module_refusal(self.loader, self.name, parent) else {
                return Ok(());
            };
            let check = if parent.is_interface() { "superinterface" } else { "superclass access" };
            format!("{check} check failed: {why}")
        } else {
            let role = match (parent.is_interface(), parent.access().contains(Access::ABSTRACT)) {
                (true, _) => "superinterface",
                (false, true) => "abstract superclass",
                (false, false) => "superclass",
            };
            let (name, above) = (dotted(self.name), dotted(parent.name()));
            let there = whereabouts(host, &parent.loader(), parent.name());
            let places = if self.shares_module(host, parent) {
                format!("{name} and {}", there.replacen(" is in ", " are in ", 1))
            } else {
                format!("{}; {there}", whereabouts(host, self.loader, self.name))
            };
            format!("class {name} cannot access its {role} {above} ({places})")
        };
        Err(LinkageError::new(ErrorKind::IllegalAccess, message))
    }

    fn shares_package(&self, other: &impl LoadedClass<Loader = L>) -> bool {
        *self.loader == other.loader() && package_of(self.name) == other.package()
    }

    fn shares_module<H: Host<Loader = L>>(&self, host: &mut H, other: &H::Class) -> bool {
        *self.loader == other.loader()
            && host.module_name(self.loader, package_of(self.name))
                == host.module_name(self.loader, other.package())
    }
}
