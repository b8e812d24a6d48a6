//! The intrinsics of `String`, which is an array of bytes and a flag that says how to read them.

use ch01_classfile::Kind;
use ch01_classfile::instruction::Operator;
use ch03_runtime::prelude::*;

use super::Builder;
use crate::ir::{Id, Op, Order, Place, Trap};

impl Builder<'_> {
    /// Builds a call, and returns true, if it is to one of these methods.
    pub(super) fn as_string(&mut self, method: MethodRef, arguments: &[Id]) -> bool {
        let class = method.class;
        match (method.name(), arguments) {
            _ if class.name() != "java/lang/String" => return false,
            ("length", &[this]) => {
                self.string_length(class, this).and_then(|it| self.finish(Some(it)))
            }
            ("charAt", &[this, index]) => {
                self.char_at(class, this, index).and_then(|it| self.finish(Some(it)))
            }
            ("equals", &[this, other]) => self.string_equals(class, this, other),
            ("hashCode", &[this]) => self.string_hash(method, this),
            _ => return false,
        };
        true
    }

    /// The array of a string's bytes, and 1 if each character takes two of them.
    fn string_parts(&mut self, class: ClassRef, string: Id) -> Option<(Id, Id)> {
        let (value, coder) =
            (class.declared_field("value", "[B")?, class.declared_field("coder", "B")?);
        let bytes = self.get_field(string, value);
        Some((self.not_null(bytes, Trap::Throws)?, self.get_field(string, coder)))
    }

    // ANCHOR: length
    fn string_length(&mut self, class: ClassRef, string: Id) -> Option<Id> {
        let (bytes, coder) = self.string_parts(class, string)?;
        let length = self.length(bytes);
        self.binary(Operator::Shr, Kind::Int, length, coder)
    }
    // ANCHOR_END: length

    fn char_at(&mut self, class: ClassRef, string: Id, index: Id) -> Option<Id> {
        let (bytes, coder) = self.string_parts(class, string)?;
        let (length, is_latin1) = (self.length(bytes), self.is_zero(coder));
        if self.may_guess(Trap::Declined) && self.graph.bits(is_latin1).is_none() {
            self.guard(is_latin1, true, Trap::Declined)?;
        } else {
            self.when((is_latin1, false), 0.3, |it| {
                let length = it.binary(Operator::Shr, Kind::Int, length, coder)?;
                it.check_index(index, length)?;
                let character = it.add(
                    Op::Load(Place::Element(BasicType::Char), Order::Ordered),
                    Kind::Int,
                    &[bytes, index],
                );
                it.finish(Some(character))
            })?;
        }
        self.check_index(index, length)?;
        let (byte, mask) = (
            self.load(Place::Element(BasicType::Byte), Order::Plain, &[bytes, index]),
            self.graph.int(0xFF),
        );
        self.binary(Operator::And, Kind::Int, byte, mask)
    }

    fn string_equals(&mut self, class: ClassRef, this: Id, other: Id) -> Option<()> {
        let answer = |builder: &mut Self, condition, chance, answer: bool| {
            let answer = builder.graph.int(answer);
            builder.when(condition, chance, |it| it.finish(Some(answer)))
        };
        let is_same = self.equals(this, other);
        answer(self, (is_same, true), 0.3, true)?;
        let is_null = self.is_zero(other);
        answer(self, (is_null, true), 0.02, false)?;
        self.learn_not_null(other);
        let is_string = self.is_exactly(other, class);
        answer(self, (is_string, false), 0.02, false)?;
        self.learn_class(other, class, true);
        let (ours, theirs) = (self.string_parts(class, this)?, self.string_parts(class, other)?);
        let is_alike = self.equals(ours.1, theirs.1);
        answer(self, (is_alike, false), 0.02, false)?;
        let is_equal = self.add(Op::SameBytes, Kind::Int, &[ours.0, theirs.0]);
        self.finish(Some(is_equal))
    }

    /// A string keeps its hash in a field, which is zero until it has been worked out.
    fn string_hash(&mut self, method: MethodRef, this: Id) -> Option<()> {
        let hash = self.get_field(this, method.class.declared_field("hash", "I")?);
        self.unless_unknown(hash, method, this)
    }
}
