//! Throwing and catching. An exception whose handler is in the same graph is only a jump.
//!
//! Most handlers never run, so at first we compile none, and an exception that might be caught
//! leaves. The steps at which that has happened are noted, and get their handlers the next time.

use ch01_classfile::Kind;
use ch03_runtime::class::Resolved;

use super::Builder;
use crate::ir::{End, Id, Op, Trap};

/// How often a call that has been seen to throw is taken to do so, and a row to fit.
const CALL_THROWS: f32 = 0.1;
const ROW_FITS: f32 = 0.9;

impl Builder<'_> {
    // ANCHOR: raise
    /// Sends an exception from this step to whichever handler catches it, or out of the method.
    pub(super) fn raise(&mut self, exception: Id) -> Option<()> {
        let (outline, step) = (self.scope.outline.clone(), self.scope.step);
        for catch in outline.catches(step) {
            if !outline.may_catch(step) {
                return self.leave_with(exception);
            }
            let fits = match (catch.class, outline.method.class.pool.get(catch.class)) {
                (0, _) => self.graph.int(1),
                (_, Some(Resolved::Class(class))) => self.is_instance(exception, class),
                _ => return self.leave_with(exception),
            };
            self.when((fits, true), ROW_FITS, |it| {
                it.path.slots[usize::from(outline.form.stack_base)] = Some(exception);
                it.go_to(catch.target)
            })?;
        }
        if self.scope.caller.is_some() {
            let path = self.take_path();
            self.scope.throws.push((path, exception));
        } else {
            self.effect(Op::Throw, &[exception]);
        }
        None
    }
    // ANCHOR_END: raise

    /// Ends the path, and has the lower tiers look for the handler.
    fn leave_with(&mut self, exception: Id) -> Option<()> {
        self.effect(Op::Throw, &[exception]);
        self.graph[self.path.block].end = End::Leave(Trap::Uncaught, self.state_in_call());
        None
    }

    /// Follows a call that may have thrown, and goes on for when it has not.
    pub(super) fn catch(&mut self) -> Option<()> {
        let exception = self.add(Op::Catch, Kind::Reference, &[]);
        let is_null = self.is_zero(exception);
        self.when((is_null, false), CALL_THROWS, |it| {
            it.learn_not_null(exception);
            it.raise(exception)
        })
    }
}
