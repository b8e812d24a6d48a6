//! One step at a time: arithmetic and control here, and the rest by way of their own files.

use std::sync::atomic::Ordering::Relaxed;

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::{self, Operand, Reg, Target, Test};

use super::Builder;
use super::paths::Path;
use crate::ir::{End, Id, Op, Trap};
use crate::passes::fold::EQUAL;

/// A branch must have gone one way this often before we believe that it never goes the other.
const CONVINCING: u32 = 20;

impl Builder<'_> {
    /// Builds the current step on the current path, and sends the path on.
    pub(super) fn step(&mut self) -> Option<()> {
        use form::Op as Step;
        let outline = self.scope.outline.clone();
        let step = outline.step(self.scope.step);
        let kind = step.result.unwrap_or(Kind::Int);
        // ANCHOR: step
        let result = match step.op {
            Step::Move(source) => self.get(source),
            Step::Const(bits) => self.graph.constant(kind, bits),
            Step::Binary(operator, _, left, right) => {
                let right = self.operand(right, if operator.is_shift() { Kind::Int } else { kind });
                self.binary(operator, kind, self.get(left), right)?
            }
            Step::Negate(_, value) => self.add(Op::Negate, kind, &[self.get(value)]),
            Step::Convert(_, to, value) => self.add(Op::Convert(to), kind, &[self.get(value)]),
            // ANCHOR_END: step
            Step::Compare { kind, nan, left, right } => {
                let inputs = [self.get(left), self.operand(right, kind)];
                self.add(Op::Compare(nan), Kind::Int, &inputs)
            }
            Step::Branch { test, kind, left, right, target } => {
                return self.branch(test, kind, (left, right), target);
            }
            Step::Jump(target) => return self.go_to(target),
            Step::Switch { key, ref cases, default } => {
                return self.switch(key, cases, default);
            }
            Step::Return(ty, value) => return self.return_value(ty, value),
            Step::Throw(it) => {
                return self.not_null(self.get(it), Trap::Throws).and_then(|it| self.raise(it));
            }
            Step::Invoke(arguments) => return self.invoke(arguments),
            _ => return self.object_step(&step.op),
        };
        self.finish(Some(result))
    }

    /// Whether this step is better built for one path alone: it returns, or it is a branch on what
    /// is a constant there, as when an inlined method has returned `true`.
    pub(super) fn is_decided(&self, path: &Path) -> bool {
        match self.scope.outline.step(self.scope.step).op {
            form::Op::Branch { left, right: Operand::Immediate(_), .. } => {
                path.slots[usize::from(left)].is_some_and(|it| self.graph.bits(it).is_some())
            }
            form::Op::Return(..) => true,
            _ => false,
        }
    }

    pub(super) fn operand(&mut self, operand: Operand, kind: Kind) -> Id {
        match operand {
            Operand::Reg(slot) => self.get(slot),
            Operand::Immediate(bits) if kind == Kind::Double => {
                self.graph.constant(kind, f64::from(f32::from_bits(bits as u32)).to_bits() as i64)
            }
            Operand::Immediate(value) => self.graph.constant(kind, value.into()),
        }
    }

    /// `left == right`
    pub(super) fn equals(&mut self, left: Id, right: Id) -> Id {
        self.add(Op::Test(EQUAL), Kind::Int, &[left, right])
    }

    /// `value == 0`, or `value == null`.
    pub(super) fn is_zero(&mut self, value: Id) -> Id {
        let zero = self.graph.constant(self.graph[value].kind.unwrap_or(Kind::Int), 0);
        if self.fact(value).is_not_null { self.graph.int(0) } else { self.equals(value, zero) }
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        kind: Kind,
        left: Id,
        right: Id,
    ) -> Option<Id> {
        if matches!((operator, kind), (Operator::Div | Operator::Rem, Kind::Int | Kind::Long)) {
            let is_zero = self.is_zero(right);
            self.guard(is_zero, false, Trap::Throws)?;
        }
        Some(self.add(Op::Binary(operator), kind, &[left, right]))
    }

    fn branch(
        &mut self,
        test: Test,
        kind: Kind,
        (left, right): (Reg, Operand),
        target: Target,
    ) -> Option<()> {
        let (left, right) = (self.get(left), self.operand(right, kind));
        // `a >= b` is built as "not `a < b`", so that value numbering sees the two to be one.
        let ordered = |test: Test| Test(test.0 & !Test::NAN);
        let (test, when) = match kind {
            Kind::Float | Kind::Double if test.0 & Test::NAN == 0 => (test, true),
            Kind::Float | Kind::Double => (test.negated(), false),
            _ if ordered(test).0.is_power_of_two() => (ordered(test), true),
            _ => (ordered(test.negated()), false),
        };
        let is_null_test = kind == Kind::Reference && self.graph.bits(right).is_some();
        let condition = if is_null_test {
            self.is_zero(left)
        } else {
            self.add(Op::Test(test), Kind::Int, &[left, right])
        };
        let go = |it: &mut Self, truth: bool| {
            if is_null_test && !truth {
                it.learn_not_null(left);
            }
            it.go_to(if truth == when { target } else { it.scope.step + 1 })
        };

        // ANCHOR: branch
        let counts =
            self.row().map_or([0, 0], |row| [&row.first, &row.second].map(|it| it.load(Relaxed)));
        let is_one_sided = counts.contains(&0) && counts[0].max(counts[1]) >= CONVINCING;
        if is_one_sided && self.may_guess(Trap::Unreached) && self.graph.bits(condition).is_none() {
            let truth = (counts[1] > 0) == when;
            return self.guard(condition, truth, Trap::Unreached).and_then(|()| go(self, truth));
        }
        let [stays, jumps] = counts.map(|count| count as f32 + 0.5);
        self.when((condition, when), jumps / (stays + jumps), |it| go(it, when))?;
        go(self, !when)
        // ANCHOR_END: branch
    }

    fn switch(&mut self, key: Reg, cases: &[(i32, Target)], default: Target) -> Option<()> {
        if let Some(key) = self.graph.bits(self.get(key)) {
            let chosen = cases.iter().find(|case| i64::from(case.0) == key);
            return self.go_to(chosen.map_or(default, |case| case.1));
        }
        let mut targets = vec![default];
        let mut index_of = |target| {
            targets.iter().position(|&it| it == target).unwrap_or_else(|| {
                targets.push(target);
                targets.len() - 1
            })
        };
        let cases = cases.iter().map(|&(key, target)| (key, index_of(target))).collect();
        let (key, frequency) = (self.get(key), self.frequency() / targets.len() as f32);
        let (path, mut blocks) = (self.take_path(), Vec::new());
        for target in targets {
            self.path = Path { block: self.graph.new_block(frequency), ..path.clone() };
            blocks.push(self.path.block);
            self.go_to(target);
        }
        self.graph[path.block].end = End::Switch(key, cases, blocks);
        None
    }

    fn return_value(&mut self, ty: BasicType, value: Operand) -> Option<()> {
        let value = ty.kind().map(|kind| self.operand(value, kind));
        let value = value.map(|value| match ty {
            BasicType::Byte | BasicType::Char | BasicType::Short => {
                self.add(Op::Convert(ty), Kind::Int, &[value])
            }
            BasicType::Boolean => self.lowest_bit(value),
            _ => value,
        });
        let path = self.take_path();
        self.graph[path.block].end = End::Return(value);
        self.scope.returns.push((path, value));
        None
    }

    /// What is left of an `int` that goes into a `boolean`.
    pub(super) fn lowest_bit(&mut self, value: Id) -> Id {
        let one = self.graph.int(1);
        self.add(Op::Binary(Operator::And), Kind::Int, &[value, one])
    }
}
