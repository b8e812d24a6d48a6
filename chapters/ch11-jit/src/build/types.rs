//! What we know of objects' classes, and the checks that tell us more.

use std::sync::atomic::Ordering::Relaxed;

use ch01_classfile::Kind;
use ch03_runtime::prelude::*;

use super::Builder;
use super::paths::Path;
use crate::ir::{Id, Op, Trap};

/// What is certain of a reference.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fact {
    pub(super) is_not_null: bool,
    /// Unless it is null, it is an instance of this.
    pub(super) class: Option<ClassRef>,
    /// And of no subclass.
    pub(super) is_exact: bool,
}

impl Fact {
    fn exactly(class: ClassRef) -> Fact {
        Fact { is_not_null: true, class: Some(class), is_exact: true }
    }

    /// What is certain if one of the two is.
    pub(super) fn either(self, other: Fact) -> Fact {
        let class = self.class.filter(|_| self.class == other.class);
        let is_exact = class.is_some() && self.is_exact && other.is_exact;
        Fact { is_not_null: self.is_not_null && other.is_not_null, class, is_exact }
    }

    pub(super) fn exact_class(self) -> Option<ClassRef> {
        self.class.filter(|_| self.is_exact)
    }
}

/// Whether a class can have no subtypes.
fn is_leaf(class: ClassRef) -> bool {
    class.element().access.contains(Access::FINAL)
}

impl Builder<'_> {
    pub(super) fn fact(&self, value: Id) -> Fact {
        self.fact_on(&self.path, value)
    }

    pub(super) fn fact_on(&self, path: &Path, value: Id) -> Fact {
        match self.graph[value].op {
            Op::New(class) | Op::NewArray(class) => Fact::exactly(class),
            Op::Object(root) => {
                root.get(self.t).map(|it| Fact::exactly(it.class())).unwrap_or_default()
            }
            _ => path.facts.get(&value).copied().unwrap_or_default(),
        }
    }

    pub(super) fn learn_not_null(&mut self, value: Id) {
        self.path.facts.entry(value).or_default().is_not_null = true;
    }

    pub(super) fn learn_class(&mut self, value: Id, class: ClassRef, is_exact: bool) {
        let fact = self.path.facts.entry(value).or_default();
        if is_exact
            || !(fact.is_exact || fact.class.is_some_and(|known| known.is_subtype_of(class)))
        {
            (fact.class, fact.is_exact) = (Some(class), is_exact || is_leaf(class));
        }
    }

    /// Goes on only if a reference is not null.
    pub(super) fn not_null(&mut self, value: Id, trap: Trap) -> Option<Id> {
        let is_null = self.is_zero(value);
        self.guard(is_null, false, trap)?;
        self.learn_not_null(value);
        Some(value)
    }

    /// The class of an object that is not null.
    pub(super) fn class_of(&mut self, object: Id) -> Id {
        match self.fact(object).exact_class() {
            Some(class) => self.graph.class(class),
            None => self.add(Op::ClassOf, Kind::Int, &[object]),
        }
    }

    /// Whether an object that is not null is of just this class.
    pub(super) fn is_exactly(&mut self, object: Id, class: ClassRef) -> Id {
        self.mention(class);
        let (actual, wanted) = (self.class_of(object), self.graph.class(class));
        self.equals(actual, wanted)
    }

    /// Goes on only if an object that is not null is of just this class.
    pub(super) fn expect_class(&mut self, object: Id, class: ClassRef) -> Option<()> {
        let is_it = self.is_exactly(object, class);
        self.guard(is_it, true, Trap::WrongClass).map(|()| self.learn_class(object, class, true))
    }

    /// The one class that this step has ever seen, if it is safe to bet on.
    pub(super) fn only_class(&self) -> Option<ClassRef> {
        match self.row().filter(|_| self.may_guess(Trap::WrongClass))?.classes()[..] {
            [(class, 1.0)] => Some(class),
            _ => None,
        }
    }

    /// Whether an object that is not null is an instance of a class.
    pub(super) fn is_instance(&mut self, object: Id, class: ClassRef) -> Id {
        let fact = self.fact(object);
        let is_surely = fact.class.is_some_and(|known| known.is_subtype_of(class));
        if is_surely || fact.is_exact {
            return self.graph.int(is_surely);
        }
        if is_leaf(class) {
            return self.is_exactly(object, class);
        }
        let op = match class.display_at() {
            Some(place) => Op::Extends(class, place),
            None => Op::Cached(self.jit.class_caches.get(class, None)),
        };
        let actual = self.class_of(object);
        self.add(op, Kind::Int, &[actual])
    }

    /// Builds `if_null` for when a reference is null, and goes on for when it is not. If the
    /// profile has never seen a null here, we bet that there will be none.
    fn unless_null(
        &mut self,
        object: Id,
        if_null: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let counts = self.row().map(|row| (row.nulls.load(Relaxed) as f32, row.objects() as f32));
        let (nulls, objects) = counts.unwrap_or_default();
        let is_null = self.is_zero(object);
        if nulls == 0.0
            && objects > 0.0
            && self.may_guess(Trap::Unreached)
            && self.graph.bits(is_null).is_none()
        {
            return self.not_null(object, Trap::Unreached).map(drop);
        }
        self.when((is_null, true), (nulls + 0.5) / (nulls + objects + 1.0), |it| if_null(it))?;
        self.learn_not_null(object);
        Some(())
    }

    /// Builds a cast, and goes on with `then` on each path that passes it.
    pub(super) fn cast(
        &mut self,
        object: Id,
        class: ClassRef,
        then: impl Fn(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let is_known = self.fact(object).class.is_some_and(|known| known.is_subtype_of(class));
        if !is_known && class.superclass.is_some() {
            self.unless_null(object, |it| {
                it.learn_class(object, class, false);
                then(it)
            })?;
            let passes = self.is_instance(object, class);
            self.guard(passes, true, Trap::Throws)?;
            self.learn_class(object, class, false);
        }
        then(self)
    }

    /// Before a cast or a test that would take a search, bets on the one class that it has seen.
    pub(super) fn guess_class(&mut self, object: Id, wanted: ClassRef) -> Option<()> {
        let is_hard =
            wanted.display_at().is_none() && !is_leaf(wanted) && !self.fact(object).is_exact;
        let has_seen_null = self.row().is_some_and(|row| row.nulls.load(Relaxed) > 0);
        match self.only_class().filter(|_| is_hard && !has_seen_null) {
            Some(class) => self
                .not_null(object, Trap::WrongClass)
                .and_then(|_| self.expect_class(object, class)),
            None => Some(()),
        }
    }

    /// Builds `instanceof`. Each answer gets a path of its own, which remembers what it means.
    pub(super) fn instance_of(&mut self, object: Id, class: ClassRef) -> Option<()> {
        let [no, yes] = [0, 1].map(|answer| Some(self.graph.int(answer)));
        self.unless_null(object, |it| it.finish(no))?;
        let passes = self.is_instance(object, class);
        let seen = self.row().map(|row| row.classes()).unwrap_or_default();
        let lean =
            |&(it, share): &(ClassRef, f32)| if it.is_subtype_of(class) { share } else { -share };
        let chance = 0.5 + 0.49 * seen.iter().map(lean).sum::<f32>();
        self.when((passes, false), 1.0 - chance, |it| it.finish(no))?;
        self.learn_class(object, class, false);
        self.finish(yes)
    }
}
