//! Working out which method a call reaches, since only then can it be inlined.
//!
//! In order of preference: we know the receiver's class; no class that has been loaded overrides
//! the method; the profile has seen only one class, or two. Failing all those, we look it up.

use ch01_classfile::instruction::InvokeKind;
use ch01_classfile::{Instruction, Kind};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::{Linkage, Selector};
use ch04_interpreter::form::Arguments;
use ch04_interpreter::threaded::vtable_slot;
use ch06_invokedynamic::member_name::method_of;

use super::Builder;
use crate::ir::{Id, Op, Trap};
use crate::source::{Dispatch, Meaning};

/// A class must have this share of a call's receivers to be worth a test of its own.
const MIN_SHARE: f32 = 0.25;

impl Builder<'_> {
    pub(super) fn invoke(&mut self, call: Arguments) -> Option<()> {
        let outline = self.scope.outline.clone();
        let slots = outline.arguments(self.scope.step, call);
        let mut arguments: Vec<Id> = slots.map(|(slot, _)| self.get(slot)).collect();
        match outline.meaning(self.t, self.scope.step) {
            Some(Meaning::Direct(method)) => self.call(method, &arguments),
            Some(Meaning::Checked(method, interface)) => {
                let receiver = self.not_null(arguments[0], Trap::Throws)?;
                let has_it = self.is_instance(receiver, interface);
                self.guard(has_it, true, Trap::Throws).and_then(|()| self.call(method, &arguments))
            }
            Some(Meaning::Dispatched(call)) => self.dispatch(call, &arguments, true),
            Some(Meaning::Linked(Linkage { method, appendix })) => {
                if let Instruction::Invoke(InvokeKind::Virtual, _) =
                    outline.instruction(self.scope.step)
                {
                    self.not_null(arguments[0], Trap::Throws)?;
                }
                arguments.extend(appendix.map(|root| self.root(root, outline.method.class.loader)));
                self.call(method, &arguments)
            }
            _ => self.leave(Trap::Unresolved),
        }
    }

    /// Builds a call that is known to reach `method`.
    pub(super) fn call(&mut self, method: MethodRef, arguments: &[Id]) -> Option<()> {
        self.mention(method.class);
        if !method.is_static() {
            self.not_null(arguments[0], Trap::Throws)?;
        }
        if let Some(selector) = self.t.vm.linker.selector(method) {
            return self.forward(method, selector, arguments);
        }
        if self.intrinsic(method, arguments) || self.inline(method, arguments) {
            return None;
        }
        let target = self.graph.method(method);
        self.call_pointer(target, arguments)
    }

    /// Builds a real call.
    pub(super) fn call_pointer(&mut self, method: Id, arguments: &[Id]) -> Option<()> {
        let (kind, mut state) =
            (self.scope.outline.step(self.scope.step).result, self.state_in_call());
        let is_caught = state.is_covered && !self.may_guess(Trap::Uncaught);
        state.is_caught = is_caught;
        let result = self.add_with_state(Op::Call, kind, &[&[method], arguments].concat(), state);
        if is_caught {
            self.catch()?;
        }
        self.finish(Some(result))
    }

    /// Builds a call of a method that has been looked up, and is zero if the call must fail.
    fn call_found(&mut self, method: Id, arguments: &[Id]) -> Option<()> {
        let is_missing = self.is_zero(method);
        self.guard(is_missing, false, Trap::Throws)?;
        self.call_pointer(method, arguments)
    }

    fn dispatch(&mut self, call: Dispatch, arguments: &[Id], is_profiled: bool) -> Option<()> {
        let receiver = self.not_null(arguments[0], Trap::Throws)?;
        // ANCHOR: dispatch
        if let Some(class) = self.fact(receiver).exact_class() {
            let Some(method) = call.select(class) else { return self.leave(Trap::Throws) };
            return self.call(method, arguments);
        }
        if let Some(method) = self.only_override(call, receiver) {
            return self.call(method, arguments);
        }
        // ANCHOR_END: dispatch

        let seen = self.row().filter(|_| is_profiled).map(|row| row.classes()).unwrap_or_default();
        let is_complete =
            seen.iter().map(|it| it.1).sum::<f32>() > 0.999 && self.may_guess(Trap::WrongClass);
        // Building a callee may let a collection in, which must not unload the class that is next.
        seen.iter().for_each(|it| self.mention(it.0));
        // ANCHOR: profiled
        let mut rest = 1.0;
        for (index, &(class, share)) in seen.iter().enumerate() {
            let Some(method) = call.select(class).filter(|_| is_complete || share >= MIN_SHARE)
            else {
                continue;
            };
            if is_complete && index + 1 == seen.len() {
                return self
                    .expect_class(receiver, class)
                    .and_then(|()| self.call(method, arguments));
            }
            let is_it = self.is_exactly(receiver, class);
            self.when((is_it, true), (share / rest).min(0.999), |it| {
                it.learn_class(receiver, class, true);
                it.call(method, arguments)
            })?;
            rest -= share;
        }
        // ANCHOR_END: profiled

        let class = self.class_of(receiver);
        let Some(slot) = call.slot else {
            let cache = self.jit.class_caches.get(call.named, Some(call.method));
            let method = self.add(Op::Cached(cache), Kind::Int, &[class]);
            return self.call_found(method, arguments);
        };
        let method = self.add(Op::Virtual(slot), Kind::Int, &[class]);
        self.call_pointer(method, arguments)
    }

    // ANCHOR: override
    /// Class hierarchy analysis. If no class so far overrides the method that the receiver's type
    /// has, we assume that none will, and the code is thrown away if one does.
    fn only_override(&mut self, call: Dispatch, receiver: Id) -> Option<MethodRef> {
        let known = self.fact(receiver).class.filter(|it| it.is_subtype_of(call.named));
        let class = known.filter(|it| !it.is_interface()).or(call.slot.map(|_| call.named))?;
        let method = call.select(class).filter(|it| !it.access.contains(Access::ABSTRACT))?;
        if !method.access.contains(Access::FINAL) {
            // A default method that reaches a class only through its itable is not in the vtables.
            let is_in_vtables = call.slot.or(method.vtable_slot()).is_some();
            if !is_in_vtables || self.jit.is_overridden(method) {
                return None;
            }
            self.needs.leaves.push(method);
        }
        Some(method)
    }
    // ANCHOR_END: override

    /// Builds a call of `invokeBasic` or one of the `linkTo` methods, which only pass it on.
    fn forward(&mut self, method: MethodRef, selector: Selector, arguments: &[Id]) -> Option<()> {
        let (&last, rest) = arguments.split_last()?;
        let is_basic = method.name() == "invokeBasic";
        let target = match is_basic {
            true => {
                self.constant_object(arguments[0]).and_then(|handle| selector(Some(handle), None))
            }
            false => self.constant_object(last).and_then(method_of),
        };
        let Some(target) = target else {
            let null = self.graph.constant(Kind::Reference, 0);
            let end = |it: Id| if self.graph[it].kind == Some(Kind::Reference) { it } else { null };
            let chosen =
                self.add(Op::Choose(selector as usize), Kind::Int, &[end(arguments[0]), end(last)]);
            return self.call_found(chosen, arguments);
        };
        let (named, slot) = (target.class, vtable_slot(target.class, target));
        self.mention(named);
        match method.name() {
            "linkToVirtual" | "linkToInterface" if slot.is_some() || named.is_interface() => {
                self.dispatch(Dispatch { method: target, named, slot }, rest, false)
            }
            _ => self.call(target, if is_basic { arguments } else { rest }),
        }
    }
}
