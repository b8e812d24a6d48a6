//! Inlining: building a callee in place of its call.
//!
//! The call itself is cheap. What we gain is that every other pass can see through it. What we pay
//! is a larger graph and a longer wait for it, so the question is always whether a call is worth it.

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::class::Hints;
use ch03_runtime::prelude::*;
use ch04_interpreter::form;
use ch04_interpreter::threaded::routine::{Routine, Shortcut};

use super::outline::Outline;
use super::paths::Path;
use super::{Builder, Scope};
use crate::command::Order;
use crate::events::Inlining;
use crate::flags;
use crate::ir::Id;
use crate::profile::Dossier;
use crate::runtime::{MAX_FRAMES, MAX_SLOTS};
use crate::source::{Source, bytes_of, numbered};

/// A call that is made this often for each entry to the code is hot. One made less often than the
/// second is cold.
const HOT: f32 = 0.2;
const COLD: f32 = 0.005;
/// The bytecode that takes no more room than a call to it.
const TRIVIAL: usize = 12;
/// With this many nodes in the graph, we stop inlining large methods, small ones, and any.
const BUDGETS: [usize; 3] = [1000, 2000, 8000];
/// A method whose own graph had this many nodes is better shared than copied.
const ALREADY_BIG: u32 = 400;

impl Builder<'_> {
    /// Inlines a call, and returns true, if that is worth it.
    pub(super) fn inline(&mut self, method: MethodRef, arguments: &[Id]) -> bool {
        let verdict = self.judge(method).and_then(|why| Ok((why, self.outline(method)?)));
        let (bci, depth) =
            (self.scope.outline.step(self.scope.step).origin.bci, self.callers.len());
        let reason = verdict.as_ref().map_or_else(|why| *why, |it| it.0);
        self.decisions.push(Inlining::new(method, bci, depth, reason));
        let Ok((_, outline)) = verdict else { return false };
        match outline.routine.shortcut() {
            // The interpreter never calls these, so they have not been quickened.
            Some(Shortcut::Getter(field)) => {
                let value = self.get_field(arguments[0], field);
                self.finish(Some(value));
            }
            _ => self.walk_into(outline, arguments),
        }
        true
    }

    /// Says why a call is to be inlined, or why not, in HotSpot's words.
    fn judge(&self, method: MethodRef) -> Result<&'static str, &'static str> {
        let (bytes, nodes, hints) = (bytes_of(method), self.graph.node_count(), method.hints());
        let calls = self.row().map(|row| row.objects() as f32 * self.scope.scale);
        let frequency = calls.map_or(self.frequency(), |calls| calls.max(self.frequency()));
        let everyone = self.callers.iter().chain([&self.scope.outline.method]);
        let depth = everyone.clone().filter(|it| !it.hints().contains(Hints::FORCE_INLINE)).count();
        match self.jit.commands().order_for(method) {
            _ if method.is_native() => Err("native method"),
            _ if Routine::of(method).is_none() => Err("never executed"),
            _ if nodes > BUDGETS[2] || self.callers.len() + 2 > MAX_FRAMES => {
                Err("NodeCountInliningCutoff")
            }
            Some(Order::DontInline | Order::Exclude) => Err("disallowed by CompileCommand"),
            _ if hints.contains(Hints::DONT_INLINE) => Err("don't inline by annotation"),
            _ if hints.intersects(Hints::FORCE_INLINE | Hints::LAMBDA_FORM) => {
                Ok("force inline by annotation")
            }
            _ if everyone.filter(|&&it| it == method).count() > 1 => {
                Err("recursive inlining is too deep")
            }
            Some(Order::Inline) => Ok("force inline by CompileCommand"),
            _ if !flags::INLINE.get() => Err("inlining is turned off"),
            // ANCHOR: judge
            _ if depth > flags::MAX_INLINE_LEVEL.get() => Err("inlining too deep"),
            _ if bytes <= TRIVIAL => Ok("inline"),
            _ if frequency < COLD => Err("low call site frequency"),
            _ if Dossier::of(&method).nodes.load(Relaxed) > ALREADY_BIG => {
                Err("already compiled into a big method")
            }
            _ if nodes > BUDGETS[usize::from(bytes <= flags::MAX_INLINE_SIZE.get())] => {
                Err("size > DesiredMethodLimit")
            }
            _ if frequency >= HOT && bytes > flags::FREQ_INLINE_SIZE.get() => {
                Err("hot method too big")
            }
            _ if frequency >= HOT => Ok("inline (hot)"),
            _ if bytes > flags::MAX_INLINE_SIZE.get() => Err("too big"),
            _ => Ok("inline"),
            // ANCHOR_END: judge
        }
    }

    fn outline(&mut self, method: MethodRef) -> Result<Rc<Outline>, &'static str> {
        let make = || Outline::new(Source::of(method)?, None).map(Rc::new);
        let outline =
            self.outlines.entry(method).or_insert_with(make).clone().ok_or("irreducible loop")?;
        let fits = u32::from(self.callee_base()) + outline.form.frame_slots <= MAX_SLOTS;
        fits.then_some(outline).ok_or("too many slots")
    }

    /// Where the slots of this step's callee begin.
    fn callee_base(&self) -> u16 {
        match self.scope.outline.step(self.scope.step).op {
            form::Op::Invoke(arguments) => self.scope.base + arguments.base,
            _ => unreachable!("only a call has a callee"),
        }
    }

    fn walk_into(&mut self, outline: Rc<Outline>, arguments: &[Id]) {
        self.t.poll();
        let (state, base, method) = (self.state_in_call(), self.callee_base(), outline.method);
        let mut slots = vec![None; outline.form.frame_slots as usize];
        for ((slot, _), &value) in numbered(method.argument_kinds()).zip(arguments) {
            slots[usize::from(slot)] = Some(value);
        }
        if !method.is_static() && !method.class.is_interface() {
            self.learn_class(arguments[0], method.class, false);
        }
        self.learn_parameters(method, arguments);
        let inner = Scope {
            base,
            caller: Some(state.position),
            is_covered: state.is_covered,
            outer_slots: state.slots,
            ..Scope::new(outline, self.frequency())
        };

        // ANCHOR: walk
        self.callers.push(self.scope.outline.method);
        let slots = std::mem::replace(&mut self.path.slots, slots);
        let outer = std::mem::replace(&mut self.scope, inner);
        self.walk();
        let inner = std::mem::replace(&mut self.scope, outer);
        self.callers.pop();

        for (path, result) in inner.returns {
            self.path = Path { slots: slots.clone(), ..path };
            self.finish(result);
        }
        // ANCHOR_END: walk
        for (path, exception) in inner.throws {
            self.path = Path { slots: slots.clone(), ..path };
            self.raise(exception);
        }
    }
}
