//! The steps that touch the heap.

use ch01_classfile::instruction::Operator;
use ch01_classfile::{FieldType, Kind};
use ch03_runtime::prelude::*;
use ch04_interpreter::form::{self, Operand, Reg};

use super::Builder;
use super::outline::dimensions;
use crate::ir::{Id, Op, Order, Place, Trap};
use crate::passes::fold::{LESS, is_bit};
use crate::source::Meaning;

fn order_of(field: FieldRef) -> Order {
    let class = field.class.name().strip_prefix("jdk/internal/foreign/");
    match (field.access.contains(Access::VOLATILE), class, field.name()) {
        (true, ..) => Order::Volatile,
        // Another thread may close some shared memory at any safepoint, and must not be missed.
        (_, Some("MemorySessionImpl" | "SharedScope"), "state") => Order::Ordered,
        _ => Order::Plain,
    }
}

impl Builder<'_> {
    pub(super) fn object_step(&mut self, step: &form::Op) -> Option<()> {
        use form::Op as Step;
        let result = match *step {
            Step::ArrayLength(array) => self.object(array).map(|array| self.length(array))?,
            Step::ArrayLoad { ty, array, index } => {
                let (array, index) = self.element(array, index)?;
                self.load(Place::Element(ty), Order::Plain, &[array, index])
            }
            Step::ArrayStore { ty, array, index, value } => {
                let (array, index) = self.element(array, index)?;
                return self.store_element(ty, array, index, self.get(value));
            }
            Step::MonitorEnter(object) => {
                self.object(object).map(|it| self.attempt(Op::Lock, None, &[it]))?
            }
            Step::MonitorExit(object) => {
                self.object(object).map(|it| self.attempt(Op::Unlock, None, &[it]))?
            }
            _ => return self.named_step(step),
        };
        self.finish(Some(result))
    }

    fn named_step(&mut self, step: &form::Op) -> Option<()> {
        use form::Op as Step;
        let outline = self.scope.outline.clone();
        let result = match (step, outline.meaning(self.t, self.scope.step)) {
            (&Step::GetField { object }, Some(Meaning::Field(field))) => {
                self.object(object).map(|object| self.get_field(object, field))?
            }
            (&Step::PutField { object, value }, Some(Meaning::Field(field))) => {
                self.object(object).map(|object| self.put_field(object, field, self.get(value)))?
            }
            (_, Some(Meaning::Field(field))) => {
                let mirror = self.mirror(field.class)?;
                match *step {
                    Step::PutStatic { value } => self.put_field(mirror, field, self.get(value)),
                    _ => self.get_field(mirror, field),
                }
            }
            (_, Some(Meaning::Number(bits))) => {
                self.graph.constant(outline.step(self.scope.step).result?, bits as i64)
            }
            (_, Some(Meaning::Object(root))) => self.root(root, outline.method.class.loader),
            (&Step::CheckCast(object), Some(Meaning::Class(class))) => {
                self.guess_class(self.get(object), class)?;
                return self.cast(self.get(object), class, |it| it.finish(None));
            }
            (&Step::InstanceOf(object), Some(Meaning::Class(class))) => {
                self.guess_class(self.get(object), class)?;
                return self.instance_of(self.get(object), class);
            }
            (&Step::NewArray { length }, Some(Meaning::Class(class))) => {
                self.new_array(class, self.get(length))?
            }
            (&Step::MultiNewArray { lengths }, Some(Meaning::Class(class))) => {
                let slots = (lengths..).take(dimensions(&outline, self.scope.step));
                match slots.map(|slot| self.get(slot)).collect::<Vec<_>>()[..] {
                    [length] => self.new_array(class, length)?,
                    ref lengths => {
                        self.attempt(Op::NewArray(class), Some(Kind::Reference), lengths)
                    }
                }
            }
            (_, Some(Meaning::Class(class))) => {
                self.attempt(Op::New(class), Some(Kind::Reference), &[])
            }
            // A cast or a test that has seen nothing but null has had no need of its class.
            (&(Step::CheckCast(object) | Step::InstanceOf(object)), _) => {
                let is_null = self.is_zero(self.get(object));
                self.guard(is_null, true, Trap::Unresolved).map(|()| self.graph.int(0))?
            }
            _ => return self.leave(Trap::Unresolved),
        };
        self.finish(Some(result))
    }

    /// The object in a slot, which must not be null.
    fn object(&mut self, slot: Reg) -> Option<Id> {
        self.not_null(self.get(slot), Trap::Throws)
    }

    pub(super) fn new_array(&mut self, class: ClassRef, length: Id) -> Option<Id> {
        let zero = self.graph.int(0);
        let is_negative = self.add(Op::Test(LESS), Kind::Int, &[length, zero]);
        self.guard(is_negative, false, Trap::Throws)?;
        Some(self.attempt(Op::NewArray(class), Some(Kind::Reference), &[length]))
    }

    pub(super) fn length(&mut self, array: Id) -> Id {
        match self.constant_object(array).filter(|it| it.class().is_array()).map(Ref::length) {
            Some(length) => self.graph.int(length as i32),
            None => self.add(Op::Length, Kind::Int, &[array]),
        }
    }

    // ANCHOR: element
    /// Goes on only if `0 <= index < length`, where the length is not negative.
    pub(super) fn check_index(&mut self, index: Id, length: Id) -> Option<()> {
        let is_within = self.add(Op::Below, Kind::Int, &[index, length]);
        self.guard(is_within, true, Trap::Throws)
    }

    /// An array, and the index of an element that it has.
    fn element(&mut self, array: Reg, index: Operand) -> Option<(Id, Id)> {
        let (array, index) = (self.object(array)?, self.operand(index, Kind::Int));
        let length = self.length(array);
        self.check_index(index, length).map(|()| (array, index))
    }
    // ANCHOR_END: element

    pub(super) fn load(&mut self, place: Place, order: Order, inputs: &[Id]) -> Id {
        let kind = place.ty().kind().unwrap_or(Kind::Int);
        self.constant_at(place, inputs)
            .unwrap_or_else(|| self.add(Op::Load(place, order), kind, inputs))
    }

    pub(super) fn get_field(&mut self, object: Id, field: FieldRef) -> Id {
        let value = self.load(Place::Field(field), order_of(field), &[object]);
        let class = FieldType::parse(field.descriptor()).and_then(|ty| self.declared_class(ty));
        class.inspect(|&class| self.learn_class(value, class, true));
        value
    }

    fn put_field(&mut self, object: Id, field: FieldRef, value: Id) -> Id {
        let value = if field.ty == BasicType::Boolean { self.lowest_bit(value) } else { value };
        self.effect(Op::Store(Place::Field(field), order_of(field)), &[object, value]);
        value
    }

    fn store_element(&mut self, ty: BasicType, array: Id, index: Id, mut value: Id) -> Option<()> {
        if ty == BasicType::Byte && !is_bit(&self.graph, value) {
            // The same instruction serves a `boolean[]`, which keeps only one bit.
            let booleans = self.t.array_class(self.t.vm.primitive(BasicType::Boolean)).ok()?;
            let choice = [self.is_exactly(array, booleans), self.graph.int(1), self.graph.int(-1)];
            let mask = self.add(Op::Select, Kind::Int, &choice);
            value = self.add(Op::Binary(Operator::And), Kind::Int, &[value, mask]);
        }
        let store = |it: &mut Self| {
            it.effect(Op::Store(Place::Element(ty), Order::Plain), &[array, index, value]);
            it.finish(None)
        };
        if ty != BasicType::Reference || self.graph.bits(value).is_some() {
            return store(self);
        }
        if let Some(class) = self.only_class().filter(|_| !self.fact(array).is_exact) {
            self.expect_class(array, class)?;
        }
        match self.fact(array).exact_class().and_then(|class| class.component) {
            Some(component) => self.cast(value, component, store),
            None => {
                let fits = self.add(Op::Admits, Kind::Int, &[array, value]);
                self.guard(fits, true, Trap::Throws).and_then(|()| store(self))
            }
        }
    }
}
