//! Arithmetic. Cranelift's is nearly Java's, since both follow IEEE 754 and two's complement.

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::Test;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value, types};

use super::{Lowering, type_of};
use crate::ir::{Id, Math, Op};
use crate::runtime::helpers;

impl Lowering<'_> {
    /// Lowers a node that only computes.
    pub(super) fn number(&mut self, id: Id) -> Value {
        let (ty, first) = (type_of(self.kind(id)), self.input(id, 0));
        match self.graph[id].op {
            Op::Binary(operator) => {
                let right = self.input(id, 1);
                match ty.is_float() {
                    true => self.float_operator(operator, first, right),
                    false => self.integer_operator(operator, first, right),
                }
            }
            Op::Negate if ty.is_float() => self.out.ins().fneg(first),
            Op::Negate => self.out.ins().ineg(first),
            Op::Convert(to) => self.convert(first, to, ty),
            Op::Test(test) => {
                let flag = self.test(id, test);
                self.out.ins().uextend(ty, flag)
            }
            Op::Below => {
                let limit = self.input(id, 1);
                let flag = self.out.ins().icmp(IntCC::UnsignedLessThan, first, limit);
                self.out.ins().uextend(ty, flag)
            }
            Op::Compare(nan) => {
                let or_nan = |is_this_way: bool| if is_this_way { Test::NAN } else { 0 };
                let greater = self.test(id, Test(Test::GREATER | or_nan(nan > 0)));
                let less = self.test(id, Test(Test::LESS | or_nan(nan < 0)));
                let difference = self.out.ins().isub(greater, less);
                self.out.ins().sextend(ty, difference)
            }
            Op::Select => {
                let (yes, no) = (self.input(id, 1), self.input(id, 2));
                self.out.ins().select(first, yes, no)
            }
            Op::Math(math) => self.math(id, math, first, ty),
            _ => unreachable!("every other node has been lowered"),
        }
    }

    /// Whether a node's two inputs pass a test.
    pub(super) fn test(&mut self, id: Id, test: Test) -> Value {
        use {FloatCC as F, IntCC as I};
        let (left, right) = (self.input(id, 0), self.input(id, 1));
        // In the order of a `Test`'s bits: <, ==, <=, >, !=, >=.
        let index = usize::from(test.0 & !Test::NAN) - 1;
        let integers = [
            I::SignedLessThan,
            I::Equal,
            I::SignedLessThanOrEqual,
            I::SignedGreaterThan,
            I::NotEqual,
            I::SignedGreaterThanOrEqual,
        ];
        let floats = [
            F::LessThan,
            F::Equal,
            F::LessThanOrEqual,
            F::GreaterThan,
            F::OrderedNotEqual,
            F::GreaterThanOrEqual,
        ];
        if !self.out.func.dfg.value_type(left).is_float() {
            return self.out.ins().icmp(integers[index], left, right);
        }
        // A test that NaN passes is the opposite of one that it fails.
        let opposite = cranelift_codegen::ir::condcodes::CondCode::complement(floats[5 - index]);
        self.out.ins().fcmp(
            if test.0 & Test::NAN == 0 { floats[index] } else { opposite },
            left,
            right,
        )
    }

    pub(super) fn integer_operator(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Value {
        if operator == Operator::Div {
            return self.divide(left, right);
        }
        let it = self.out.ins();
        match operator {
            Operator::Add => it.iadd(left, right),
            Operator::Sub => it.isub(left, right),
            Operator::Mul => it.imul(left, right),
            Operator::Shl => it.ishl(left, right),
            Operator::Shr => it.sshr(left, right),
            Operator::Ushr => it.ushr(left, right),
            Operator::And => it.band(left, right),
            Operator::Or => it.bor(left, right),
            Operator::Xor => it.bxor(left, right),
            Operator::Div | Operator::Rem => it.srem(left, right),
        }
    }

    /// The processor faults on `MIN_VALUE / -1`, where Java wraps round. So we divide `-left` by 1.
    fn divide(&mut self, left: Value, right: Value) -> Value {
        let is_minus_one = self.out.ins().icmp_imm_s(IntCC::Equal, right, -1);
        let [left, right] = [left, right].map(|value| {
            let negated = self.out.ins().ineg(value);
            self.out.ins().select(is_minus_one, negated, value)
        });
        self.out.ins().sdiv(left, right)
    }

    fn float_operator(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        match operator {
            Operator::Add => self.out.ins().fadd(left, right),
            Operator::Sub => self.out.ins().fsub(left, right),
            Operator::Mul => self.out.ins().fmul(left, right),
            Operator::Div => self.out.ins().fdiv(left, right),
            // A remainder is exact, so a `float`'s can be taken as a `double`'s.
            _ => {
                let ty = self.out.func.dfg.value_type(left);
                let [left, right] = [left, right].map(|value| {
                    let wide = self.convert(value, BasicType::Double, types::F64);
                    self.cast_bits(types::I64, wide)
                });
                let bits = self.call_leaf(helpers::remainder, left, right);
                let wide = self.cast_bits(types::F64, bits);
                self.convert(wide, BasicType::Float, ty)
            }
        }
    }

    pub(super) fn cast_bits(&mut self, ty: Type, value: Value) -> Value {
        self.out.ins().bitcast(ty, MemFlagsData::new(), value)
    }

    /// Makes an integer this wide, with zeros if it must grow.
    pub(super) fn resize(&mut self, ty: Type, value: Value) -> Value {
        match self.out.func.dfg.value_type(value).bits().cmp(&ty.bits()) {
            std::cmp::Ordering::Less => self.out.ins().uextend(ty, value),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.out.ins().ireduce(ty, value),
        }
    }

    fn convert(&mut self, value: Value, to: BasicType, ty: Type) -> Value {
        let from = self.out.func.dfg.value_type(value);
        if to.size() < 4 {
            let narrow =
                self.out.ins().ireduce(if to.size() == 1 { types::I8 } else { types::I16 }, value);
            return if to == BasicType::Char {
                self.resize(ty, narrow)
            } else {
                self.out.ins().sextend(ty, narrow)
            };
        }
        let it = self.out.ins();
        match (from, ty) {
            (types::I32, types::I64) => it.sextend(ty, value),
            (types::I64, types::I32) => it.ireduce(ty, value),
            (types::F32, types::F64) => it.fpromote(ty, value),
            (types::F64, types::F32) => it.fdemote(ty, value),
            _ if from == ty => value,
            _ if ty.is_float() => it.fcvt_from_sint(ty, value),
            _ => it.fcvt_to_sint_sat(ty, value),
        }
    }

    fn math(&mut self, id: Id, math: Math, first: Value, ty: Type) -> Value {
        let last = self.input(id, self.graph[id].inputs.len() - 1);
        let it = self.out.ins();
        let result = match math {
            Math::Abs if ty.is_float() => it.fabs(first),
            Math::Abs => it.iabs(first),
            Math::Min => it.smin(first, last),
            Math::Max => it.smax(first, last),
            Math::Sqrt => it.sqrt(first),
            Math::Floor => it.floor(first),
            Math::Ceil => it.ceil(first),
            Math::Rint => it.nearest(first),
            Math::MultiplyHigh => it.smulhi(first, last),
            Math::BitCount => it.popcnt(first),
            Math::LeadingZeros => it.clz(first),
            Math::TrailingZeros => it.ctz(first),
            Math::ReverseBytes => it.bswap(first),
            Math::Bits => self.cast_bits(ty, first),
        };
        if self.out.func.dfg.value_type(result).is_vector() {
            result
        } else {
            self.resize(ty, result)
        }
    }

    /// A node's value as a slot would hold it.
    pub(super) fn slot_bits(&mut self, id: Id) -> Value {
        let value = self.value(id);
        let bits = match self.kind(id) {
            Kind::Reference => self.out.ins().ushr_imm_u(value, 3),
            Kind::Float => self.cast_bits(types::I32, value),
            Kind::Double => self.cast_bits(types::I64, value),
            Kind::Int | Kind::Long => value,
        };
        self.resize(types::I64, bits)
    }

    /// The value that a slot holds.
    pub(super) fn slot_value(&mut self, bits: Value, kind: Kind) -> Value {
        let bits = self.resize(if kind.slots() == 2 { types::I64 } else { types::I32 }, bits);
        match kind {
            Kind::Reference => self.expand(bits),
            Kind::Float | Kind::Double => self.cast_bits(type_of(kind), bits),
            Kind::Int | Kind::Long => bits,
        }
    }
}
