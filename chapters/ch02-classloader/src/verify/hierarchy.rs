//! The verifier's few questions about other classes.
//!
//! They go through a trait object, so that the verifier is compiled once and mentions no host.
//! They are rare: most of verification compares names.

use ch01_classfile::{Access, MemberKind, MemberRef};

use super::fault::{Fault, Result};
use crate::{Host, LoadedClass, Member, dispatch, require};

/// A class that has been loaded during this verification. Equal numbers mean equal classes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClassId(usize);

impl ClassId {
    /// The class being verified.
    pub const CURRENT: ClassId = ClassId(0);
}

pub(super) trait Hierarchy {
    /// Loads the class that `name` means to the class being verified.
    fn load(&mut self, name: &str) -> Result<ClassId>;
    fn name(&self, class: ClassId) -> &str;
    fn is_interface(&self, class: ClassId) -> bool;
    fn is_subclass(&self, class: ClassId, above: ClassId) -> bool;
    /// The nearest superclass of both, or `None` if that is `Object`.
    fn common_superclass(&mut self, a: ClassId, b: ClassId) -> Option<ClassId>;
    /// Whether the class being verified has a superclass of this name.
    fn inherits_from(&self, name: &str) -> bool;
    /// Whether the class being verified declares this field itself.
    fn declares(&self, field: &MemberRef) -> bool;
    /// Whether a superclass's member is protected and belongs to another run-time package.
    fn is_protected(&self, owner: ClassId, member: &MemberRef) -> bool;
}

pub(super) struct HostHierarchy<'h, H: Host> {
    host: &'h mut H,
    classes: Vec<H::Class>,
    thrown: Option<H::Error>,
}

impl<'h, H: Host> HostHierarchy<'h, H> {
    pub fn new(host: &'h mut H, current: &H::Class) -> Self {
        HostHierarchy { host, classes: vec![current.clone()], thrown: None }
    }

    /// The exception for a fault.
    pub fn throw(self, fault: Fault) -> H::Error {
        match fault.0 {
            Some(rejection) => self.host.error(rejection.error),
            None => self.thrown.expect("only `load` makes this fault, and it keeps the exception"),
        }
    }

    fn current(&self) -> &H::Class {
        &self.classes[ClassId::CURRENT.0]
    }

    fn number(&mut self, class: H::Class) -> ClassId {
        ClassId(self.classes.iter().position(|known| *known == class).unwrap_or_else(|| {
            self.classes.push(class);
            self.classes.len() - 1
        }))
    }

    fn guards(&self, member: Option<impl Member<Class = H::Class>>) -> bool {
        member.is_some_and(|member| {
            member.access().contains(Access::PROTECTED)
                && !member.class().same_runtime_package(self.current())
        })
    }
}

impl<H: Host> Hierarchy for HostHierarchy<'_, H> {
    fn load(&mut self, name: &str) -> Result<ClassId> {
        let loader = self.current().loader();
        match require(self.host, &loader, name) {
            Ok(class) => Ok(self.number(class)),
            Err(exception) => {
                self.thrown = Some(exception);
                Err(Fault::THROWN)
            }
        }
    }

    fn name(&self, class: ClassId) -> &str {
        self.classes[class.0].name()
    }

    fn is_interface(&self, class: ClassId) -> bool {
        self.classes[class.0].is_interface()
    }

    fn is_subclass(&self, class: ClassId, above: ClassId) -> bool {
        self.classes[class.0].ancestry().any(|class| class == self.classes[above.0])
    }

    fn common_superclass(&mut self, a: ClassId, b: ClassId) -> Option<ClassId> {
        let [a, b] = [a, b].map(|id| self.classes[id.0].ancestry().collect::<Vec<_>>());
        let from_the_root = a.into_iter().rev().zip(b.into_iter().rev()).skip(1);
        let (nearest, _) = from_the_root.take_while(|(a, b)| a == b).last()?;
        Some(self.number(nearest))
    }

    fn inherits_from(&self, name: &str) -> bool {
        self.current().ancestry().skip(1).any(|class| class.name() == name)
    }

    fn declares(&self, field: &MemberRef) -> bool {
        self.current().declared_field(field.name, field.descriptor).is_some()
    }

    fn is_protected(&self, owner: ClassId, member: &MemberRef) -> bool {
        let (class, name, descriptor) = (&self.classes[owner.0], member.name, member.descriptor);
        self.is_subclass(ClassId::CURRENT, owner)
            && if member.kind == MemberKind::Field {
                self.guards(dispatch::find_field(class, name, descriptor))
            } else {
                // An interface has no protected methods, so the superclasses are enough.
                self.guards(class.ancestry().find_map(|c| c.declared_method(name, descriptor)))
            }
    }
}
