//! Templates that compute and compare. The left operand goes in `rax` or `xmm0`, and the right in
//! `rdi` or `xmm1`.

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::{Op, Operand, Reg, Step, Test};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::{Emitter, slot, x86};

fn is_float(kind: Kind) -> bool {
    matches!(kind, Kind::Float | Kind::Double)
}

impl Emitter<'_> {
    /// Compiles a step that only computes. It returns `None` if there is no template for it.
    pub(super) fn arithmetic(&mut self, step: &Step) -> Option<()> {
        match step.op {
            Op::Move(source) => x86!(self.out; mov rax, [rsi + slot(source)]),
            Op::Const(bits) => self.constant(bits),
            Op::Binary(Operator::Rem, kind, ..) if is_float(kind) => return None,
            Op::Binary(operator, kind, left, right) => {
                self.operands(kind, left, right);
                match is_float(kind) {
                    true => self.float_operator(operator, kind),
                    false => self.integer_operator(operator, kind),
                }
            }
            Op::Negate(kind, value) if !is_float(kind) => {
                x86!(self.out; mov rax, [rsi + slot(value)]; neg rax);
            }
            Op::Convert(from, to, value) => self.convert(from, to, slot(value))?,
            _ => return None,
        }
        self.result(step.dst);
        Some(())
    }

    /// Stores `rax` in a slot.
    pub(super) fn result(&mut self, dst: Reg) {
        x86!(self.out; mov [rsi + slot(dst)], rax);
    }

    /// Puts a number in `rax`.
    pub(super) fn constant(&mut self, bits: i64) {
        match i32::try_from(bits) {
            Ok(small) => x86!(self.out; mov rax, small),
            Err(_) => x86!(self.out; mov rax, QWORD bits),
        }
    }

    /// Puts an operand in `rdi`.
    pub(super) fn right(&mut self, operand: Operand) {
        match operand {
            Operand::Reg(reg) => x86!(self.out; mov rdi, [rsi + slot(reg)]),
            Operand::Immediate(value) => x86!(self.out; mov rdi, value),
        }
    }

    fn operands(&mut self, kind: Kind, left: Reg, right: Operand) {
        if !is_float(kind) {
            x86!(self.out; mov rax, [rsi + slot(left)]);
            return self.right(right);
        }
        x86!(self.out; movq xmm0, QWORD [rsi + slot(left)]);
        match right {
            Operand::Reg(reg) => x86!(self.out; movq xmm1, QWORD [rsi + slot(reg)]),
            Operand::Immediate(bits) => {
                let wide = f64::from(f32::from_bits(bits as u32)).to_bits() as i64;
                self.constant(if kind == Kind::Double { wide } else { bits.into() });
                x86!(self.out; movq xmm1, rax);
            }
        }
    }

    /// Makes the next instruction work on 64 bits if `kind` needs that: its prefix `REX.W`.
    fn widen(&mut self, kind: Kind) {
        if kind == Kind::Long {
            self.out.push(0x48);
        }
    }

    // ANCHOR: operator
    fn integer_operator(&mut self, operator: Operator, kind: Kind) {
        if matches!(operator, Operator::Div | Operator::Rem) {
            return self.divide(operator, kind);
        }
        if operator.is_shift() {
            x86!(self.out; mov r8, rcx; mov ecx, edi);
        }
        self.widen(kind);
        match operator {
            Operator::Add => x86!(self.out; add eax, edi),
            Operator::Sub => x86!(self.out; sub eax, edi),
            Operator::Mul => x86!(self.out; imul eax, edi),
            Operator::And => x86!(self.out; and eax, edi),
            Operator::Or => x86!(self.out; or eax, edi),
            Operator::Xor => x86!(self.out; xor eax, edi),
            Operator::Shl => x86!(self.out; shl eax, cl; mov rcx, r8),
            Operator::Shr => x86!(self.out; sar eax, cl; mov rcx, r8),
            _ => x86!(self.out; shr eax, cl; mov rcx, r8),
        }
    }
    // ANCHOR_END: operator

    /// The processor faults on a divisor of 0, and may on -1. Both are left to the interpreter.
    fn divide(&mut self, operator: Operator, kind: Kind) {
        let slow = self.slow();
        x86!(self.out; lea r8, [rdi + 1]; cmp r8d, 1; jbe =>slow; mov r8, rdx);
        match kind {
            Kind::Long => x86!(self.out; cqo; idiv rdi),
            _ => x86!(self.out; cdq; idiv edi),
        }
        if operator == Operator::Rem {
            x86!(self.out; mov rax, rdx);
        }
        x86!(self.out; mov rdx, r8);
    }

    fn float_operator(&mut self, operator: Operator, kind: Kind) {
        match (operator, kind) {
            (Operator::Add, Kind::Float) => x86!(self.out; addss xmm0, xmm1),
            (Operator::Sub, Kind::Float) => x86!(self.out; subss xmm0, xmm1),
            (Operator::Mul, Kind::Float) => x86!(self.out; mulss xmm0, xmm1),
            (_, Kind::Float) => x86!(self.out; divss xmm0, xmm1),
            (Operator::Add, _) => x86!(self.out; addsd xmm0, xmm1),
            (Operator::Sub, _) => x86!(self.out; subsd xmm0, xmm1),
            (Operator::Mul, _) => x86!(self.out; mulsd xmm0, xmm1),
            _ => x86!(self.out; divsd xmm0, xmm1),
        }
        x86!(self.out; movq rax, xmm0);
    }

    fn convert(&mut self, from: Kind, to: BasicType, at: i32) -> Option<()> {
        match (from, to) {
            (Kind::Int, BasicType::Byte) => x86!(self.out; movsx eax, BYTE [rsi + at]),
            (Kind::Int, BasicType::Char) => x86!(self.out; movzx eax, WORD [rsi + at]),
            (Kind::Int, BasicType::Short) => x86!(self.out; movsx eax, WORD [rsi + at]),
            (Kind::Int, BasicType::Long) => x86!(self.out; movsxd rax, DWORD [rsi + at]),
            (Kind::Long, BasicType::Int) => x86!(self.out; mov eax, [rsi + at]),
            _ => return None,
        }
        Some(())
    }

    /// Goes to `target` if the operands pass the test.
    pub(super) fn branch(
        &mut self,
        test: Test,
        kind: Kind,
        (left, right): (Reg, Operand),
        target: DynamicLabel,
    ) {
        self.operands(kind, left, right);
        if !is_float(kind) {
            self.widen(kind);
            x86!(self.out; cmp eax, edi);
            return match test.0 & !Test::NAN {
                Test::LESS => x86!(self.out; jl =>target),
                Test::EQUAL => x86!(self.out; je =>target),
                Test::GREATER => x86!(self.out; jg =>target),
                outcomes if outcomes & Test::GREATER == 0 => x86!(self.out; jle =>target),
                outcomes if outcomes & Test::EQUAL == 0 => x86!(self.out; jne =>target),
                _ => x86!(self.out; jge =>target),
            };
        }
        match kind {
            Kind::Float => x86!(self.out; ucomiss xmm0, xmm1),
            _ => x86!(self.out; ucomisd xmm0, xmm1),
        }
        let (next, passes) = (self.out.new_dynamic_label(), |outcome| test.0 & outcome != 0);
        x86!(self.out; jp =>if passes(Test::NAN) { target } else { next });
        passes(Test::LESS).then(|| x86!(self.out; jb =>target));
        passes(Test::EQUAL).then(|| x86!(self.out; je =>target));
        passes(Test::GREATER).then(|| x86!(self.out; ja =>target));
        x86!(self.out; =>next);
    }
}
