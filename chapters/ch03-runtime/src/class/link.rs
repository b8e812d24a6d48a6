//! Linking (JVMS 5.4), and the two kinds of table by which a call finds its method.
//!
//! Many classes are loaded only to be named in a check or a signature, so a class is linked when
//! it is first initialised, not when it is loaded.

use std::sync::atomic::Ordering::{Relaxed, Release};

use ch02_classloader::dispatch::{self, Outcome, Override, Slot};
use ch02_classloader::{Host, LoadedClass, constrain_overrides, verify};

use super::State;
use super::member::NO_SLOT;
use crate::event::ClassLinked;
use crate::{ClassRef, MethodRef, Result, Thread, errors, flag};

/// A class's vtable.
#[derive(Clone, Default)]
pub(super) struct Tables {
    /// What to call for each slot.
    targets: Box<[MethodRef]>,
    /// What a subclass needs to know of each.
    pub(super) slots: Box<[Slot<MethodRef>]>,
}

/// How a class implements one interface: a target for each of the interface's methods.
pub(super) struct Itable {
    interface: ClassRef,
    targets: Box<[Option<MethodRef>]>,
}

/// The method to put in a table. Where a call must fail, that is a stand-in which throws, so
/// that a call which succeeds has nothing to check.
fn target(method: MethodRef, outcome: Outcome) -> MethodRef {
    if outcome == method.outcome { method } else { method.failing(outcome) }
}

impl ClassRef {
    pub(super) fn set_tables(self, tables: Tables) {
        self.vtable.store(self.tables.get_or_init(|| tables).targets.as_ptr().cast_mut(), Release);
    }

    /// The method in one slot of a linked class's vtable.
    #[inline(always)]
    pub fn virtual_method(self, slot: u32) -> Option<MethodRef> {
        self.tables.get()?.targets.get(slot as usize).copied()
    }

    /// The method by which a linked class implements an interface's, if it has that interface.
    #[inline]
    pub fn interface_method(self, wanted: MethodRef) -> Option<MethodRef> {
        let itables = self.itables.get_or_init(|| self.build_itables().0);
        let itable = itables.iter().find(|itable| itable.interface == wanted.class)?;
        itable.targets[usize::from(wanted.index)]
    }

    #[cold]
    fn build_itables(self) -> (Box<[Itable]>, Vec<Override<MethodRef>>) {
        let built = dispatch::itables(&self);
        let convert = |itable: dispatch::Itable<ClassRef>| {
            let targets = itable.methods.into_iter().map(|it| it.map(|(m, how)| target(m, how)));
            Itable { interface: itable.interface, targets: targets.collect() }
        };
        (built.tables.into_iter().map(convert).collect(), built.overrides)
    }

    /// The method that runs when `resolved` is called on an instance of this linked class
    /// (JVMS 5.4.6). There is none if the class does not have the method's interface.
    #[inline]
    pub fn select(self, resolved: MethodRef) -> Option<MethodRef> {
        match resolved.vtable_slot() {
            Some(slot) => self.virtual_method(slot),
            None if resolved.class.is_interface() && dispatch::is_virtual(&resolved) => {
                self.interface_method(resolved)
            }
            None => Some(resolved),
        }
    }
}

impl Thread {
    /// Like [`ClassRef::select`], but it links the class and throws if there is no method.
    pub fn select(&mut self, class: ClassRef, resolved: MethodRef) -> Result<MethodRef> {
        self.link(class)?;
        let selected = class.select(resolved).filter(|_| class.is_subtype_of(resolved.class));
        selected.ok_or_else(|| self.throw_not_implemented(class, resolved.class))
    }

    /// Throws the error for a call through an interface that the receiver does not have.
    pub fn throw_not_implemented(&mut self, class: ClassRef, interface: ClassRef) -> crate::Thrown {
        let message =
            format!("Class {class} does not implement the requested interface {interface}");
        self.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message)
    }

    /// Links a class, and its supertypes before it.
    #[inline]
    pub fn link(&mut self, class: ClassRef) -> Result<()> {
        if class.state() >= State::Linked { Ok(()) } else { self.scope(|t| t.link_now(class)) }
    }

    /// Two threads may do this at once. They get the same answers, so neither takes a lock.
    fn link_now(&mut self, class: ClassRef) -> Result<()> {
        self.check_native_stack()?;
        class.superclass.into_iter().chain(class.interfaces()).try_for_each(|it| self.link(it))?;
        let verified = match class.is_trusted {
            true => flag::BYTECODE_VERIFICATION_LOCAL.get(),
            false => flag::BYTECODE_VERIFICATION_REMOTE.get(),
        } && !self.skips_access_checks(&class.loader);
        if let Some(file) = class.file().filter(|_| verified) {
            verify(self, &class, file)?;
        }

        let vtable = dispatch::vtable(&class).map_err(|error| self.error(error))?;
        constrain_overrides(self, &vtable.overrides)?;
        // Itables can wait for the first interface call, unless they may imply constraints.
        if !class.is_trusted && !class.is_interface() {
            let (itables, overrides) = class.build_itables();
            constrain_overrides(self, &overrides)?;
            class.itables.get_or_init(|| itables);
        }
        for (method, slot) in class.methods.iter().zip(vtable.method_slots) {
            method.vtable_slot.store(slot.unwrap_or(NO_SLOT), Relaxed);
        }
        let targets = vtable.slots.iter().map(|slot| target(slot.method, slot.outcome)).collect();
        class.set_tables(Tables { targets, slots: vtable.slots.into() });
        self.vm.compiler.linking(self, class);
        class.advance(State::Linked);
        self.vm.emit(|| ClassLinked { class, verified });
        Ok(())
    }
}
