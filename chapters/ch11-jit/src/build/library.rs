//! Intrinsics that are more than an instruction. Each decides the easy cases in the graph, where
//! they may fold away, and leaves at most a loop to Rust.

use ch01_classfile::instruction::Operator;
use ch01_classfile::{FieldType, Kind};
use ch03_runtime::heap::MarkWord;
use ch03_runtime::prelude::*;
use ch04_interpreter::intrinsics;
use ch05_natives::reflect::is_reflection_frame;

use super::Builder;
use crate::ir::{Id, Op, Order, Place, Trap};

/// An array of up to this many elements, such as the `values()` of an enum, is cloned with no loop.
const SHORT_ARRAY: i64 = 8;

impl Builder<'_> {
    /// Builds a call, and returns true, if it is to one of these methods.
    pub(super) fn as_library(&mut self, method: MethodRef, arguments: &[Id]) -> bool {
        let class = method.class;
        let is_primitive = |array: &ClassRef| array.component.is_some_and(|it| it.is_primitive());
        let exact = |index: usize| self.fact(*arguments.get(index)?).exact_class();
        match (class.name(), method.name(), arguments) {
            ("java/lang/System", "arraycopy", &[source, from, target, to, count])
                if let Some(array) =
                    exact(0).filter(is_primitive).filter(|&it| exact(2) == Some(it)) =>
            {
                self.copy(array, [source, from], [target, to], count)
                    .and_then(|()| self.finish(None))
            }
            ("java/lang/Object", "clone", &[original])
                if let Some(array) = exact(0).or(self.only_class()).filter(|it| it.is_array())
                    && self.may_guess(Trap::Declined) =>
            {
                self.clone_array(array, original)
            }
            ("java/lang/Object", "hashCode", &[object]) => self.identity_hash(method, object),
            ("java/lang/System", "identityHashCode", &[object])
                if self.fact(object).is_not_null =>
            {
                self.identity_hash(method, object)
            }
            ("java/lang/ref/Reference", "refersTo0", &[this, object])
                if let Some(referent) = class.declared_field("referent", "Ljava/lang/Object;") =>
            {
                // Merely asking must not keep the object alive, as a plain load of it would.
                let found = self.load(Place::Field(referent), Order::Ordered, &[this]);
                let is_it = self.equals(found, object);
                self.finish(Some(is_it))
            }
            // If whoever wants to know has been inlined, its caller is known already.
            ("jdk/internal/reflect/Reflection", "getCallerClass", [])
                if let Some(caller) =
                    self.callers.last().filter(|&&it| !is_reflection_frame(it))
                    && caller.class.existing_mirror().is_some() =>
            {
                self.mirror(caller.class).and_then(|mirror| self.finish(Some(mirror)))
            }
            _ => return false,
        };
        true
    }

    /// The class of a value that is declared with this type, if it is an array of numbers. The
    /// verifier has seen to it that the value is of no other.
    pub(super) fn declared_class(&self, ty: FieldType<'_>) -> Option<ClassRef> {
        let element = ty.component()?.basic_type();
        (element != BasicType::Reference).then(|| self.t.vm.primitive(element).existing_array())?
    }

    /// Notes what a method's descriptor says of its arguments.
    pub(super) fn learn_parameters(&mut self, method: MethodRef, arguments: &[Id]) {
        let declared = &arguments[usize::from(!method.is_static())..];
        for (ty, &value) in method.signature().parameters().zip(declared) {
            self.declared_class(ty).inspect(|&class| self.learn_class(value, class, true));
        }
    }

    /// An object keeps its hash in its mark word, where it is zero until it has been chosen.
    fn identity_hash(&mut self, method: MethodRef, object: Id) -> Option<()> {
        let bits = MarkWord::default().with_hash(u32::MAX).0;
        let [start, mask] = [0, bits as i64].map(|it| self.graph.constant(Kind::Long, it));
        let mark = self.load(Place::Raw(BasicType::Long), Order::Plain, &[object, start]);
        let (hash, shift) = (
            self.binary(Operator::And, Kind::Long, mark, mask)?,
            self.graph.int(bits.trailing_zeros()),
        );
        let hash = self.binary(Operator::Ushr, Kind::Long, hash, shift)?;
        let hash = self.add(Op::Convert(BasicType::Int), Kind::Int, &[hash]);
        self.unless_unknown(hash, method, object)
    }

    /// Gives a hash as the result, unless it is zero. Then the method must work it out.
    pub(super) fn unless_unknown(&mut self, hash: Id, method: MethodRef, this: Id) -> Option<()> {
        let is_unknown = self.is_zero(hash);
        self.when((is_unknown, false), 0.9, |it| it.finish(Some(hash)))?;
        if self.as_leaf(method, &[this]) {
            return None;
        }
        let target = self.graph.method(method);
        self.call_pointer(target, &[this])
    }

    /// `System.arraycopy`, between two arrays of the same kind of number.
    fn copy(&mut self, class: ClassRef, source: [Id; 2], target: [Id; 2], count: Id) -> Option<()> {
        for [array, start] in [source, target] {
            self.not_null(array, Trap::Throws)?;
            let (length, one) = (self.length(array), self.graph.int(1));
            // As unsigned numbers, `start <= length` and `count <= length - start`.
            let end = self.binary(Operator::Add, Kind::Int, length, one)?;
            self.check_index(start, end)?;
            let room = self.binary(Operator::Sub, Kind::Int, end, start)?;
            self.check_index(count, room)?;
        }
        let ty = class.component?.basic_type();
        self.effect(Op::Copy(ty), &[source[0], source[1], target[0], target[1], count]);
        Some(())
    }

    fn clone_array(&mut self, class: ClassRef, original: Id) -> Option<()> {
        self.expect_class(original, class)?;
        let (length, zero) = (self.length(original), self.graph.int(0));
        let copy = self.new_array(class, length)?;
        if let (Some(length @ ..=SHORT_ARRAY), Some(component)) = (
            self.graph.bits(length),
            class.component.filter(|it| it.basic_type() != BasicType::Boolean),
        ) {
            let place = Place::Element(component.basic_type());
            for index in 0..length {
                let index = self.graph.int(index);
                let element = self.load(place, Order::Plain, &[original, index]);
                self.effect(Op::Store(place, Order::Plain), &[copy, index, element]);
            }
            return self.finish(Some(copy));
        }
        let system = self.t.vm.boot_loader.dictionary.get("java/lang/System");
        let arraycopy = system.and_then(|it| it.methods().find(|it| it.name() == "arraycopy"));
        let Some(run) = arraycopy.and_then(intrinsics::find) else {
            return self.leave(Trap::Declined);
        };
        let op = Op::Intrinsic { run: run as usize, writes: true };
        self.attempt(op, None, &[original, zero, copy, zero, length]);
        self.finish(Some(copy))
    }
}
