//! Templates that touch the heap. Each makes its checks before it changes anything, so that when
//! one fails the interpreter can do the whole step, and throw what it must.

use ch03_runtime::heap::{ARRAY_HEADER_SIZE, Barrier, CARD_SIZE, CARD_TABLE};
use ch03_runtime::heap::{CLASS_OFFSET, LENGTH_OFFSET};
use ch03_runtime::prelude::*;
use ch03_runtime::thread::at;
use ch04_interpreter::form::{Op, Operand, Reg, Target};
use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::{Emitter, slot, x86};
use crate::source::Meaning;

impl Emitter<'_> {
    /// Compiles a step that uses an object. It returns `None` if there is no template for it.
    pub(super) fn object_step(&mut self, t: &mut Thread, index: Target) -> Option<()> {
        let step = self.source.step(index);
        match step.op {
            Op::ArrayLength(array) => {
                self.object(array);
                x86!(self.out; mov eax, [rax * 8 + LENGTH_OFFSET as i32]);
            }
            Op::ArrayLoad { ty, array, index } => {
                self.element(ty, array, index);
                self.load(ty);
            }
            // These two need a look at the array's class.
            Op::ArrayStore { ty: BasicType::Reference | BasicType::Byte, .. } => return None,
            Op::ArrayStore { ty, array, index, value } => {
                self.element(ty, array, index);
                self.store(ty, value);
            }
            _ => self.named_step(&step.op, self.source.meaning(t, index)?)?,
        }
        step.result.inspect(|_| self.result(step.dst));
        Some(())
    }

    fn named_step(&mut self, op: &Op, meaning: Meaning) -> Option<()> {
        match (op, meaning) {
            (_, Meaning::Field(it)) if it.access.contains(Access::VOLATILE) || it.is_referent() => {
                return None;
            }
            (&Op::GetField { object }, Meaning::Field(field)) => self.get_field(object, field),
            (&Op::PutField { object, value }, Meaning::Field(field)) => {
                self.object(object);
                self.field(field);
                self.store(field.ty, value);
            }
            (_, Meaning::Field(field)) => {
                x86!(self.out; mov eax, [field.class.existing_mirror()?.bits() as i32]);
                self.field(field);
                match *op {
                    Op::PutStatic { value } => self.store(field.ty, value),
                    _ => self.load(field.ty),
                }
            }
            (_, Meaning::Number(bits)) => self.constant(bits as i64),
            (_, Meaning::Object(root)) => x86!(self.out; mov eax, [root.bits() as i32]),
            (Op::New, Meaning::Class(class)) => self.allocate(class),
            (&Op::CheckCast(object), Meaning::Class(class)) => {
                let (place, slow) = (class.display_at()?, self.slow());
                self.look_up_superclass(object, place);
                x86!(self.out; cmp edi, class.bits() as i32; jne =>slow; null:);
            }
            (&Op::InstanceOf(object), Meaning::Class(class)) => {
                self.look_up_superclass(object, class.display_at()?);
                x86!(self.out; xor eax, eax; cmp edi, class.bits() as i32; sete al; null:);
            }
            _ => return None,
        }
        Some(())
    }

    /// Puts a reference that is not null in `eax`.
    pub(super) fn object(&mut self, reg: Reg) {
        let slow = self.slow();
        x86!(self.out; mov eax, [rsi + slot(reg)]; test eax, eax; jz =>slow);
    }

    /// Puts the value of a field in `rax`.
    pub(super) fn get_field(&mut self, object: Reg, field: FieldRef) {
        self.object(object);
        self.field(field);
        self.load(field.ty);
    }

    /// Points `rdi` at a field of `eax`.
    fn field(&mut self, field: FieldRef) {
        x86!(self.out; lea rdi, [rax * 8 + field.offset as i32]);
    }

    // ANCHOR: element
    /// Points `rdi` at an element that exists.
    fn element(&mut self, ty: BasicType, array: Reg, index: Operand) {
        let slow = self.slow();
        self.object(array);
        self.right(index);
        x86!(self.out
            ; mov edi, edi
            ; cmp edi, [rax * 8 + LENGTH_OFFSET as i32]
            ; jae =>slow
            ; shl rdi, ty.size().ilog2() as i8
            ; lea rdi, [rdi + rax * 8 + ARRAY_HEADER_SIZE as i32]
        );
    }
    // ANCHOR_END: element

    /// Reads what `rdi` points at into `rax`.
    fn load(&mut self, ty: BasicType) {
        match ty {
            BasicType::Boolean | BasicType::Byte => x86!(self.out; movsx eax, BYTE [rdi]),
            BasicType::Char => x86!(self.out; movzx eax, WORD [rdi]),
            BasicType::Short => x86!(self.out; movsx eax, WORD [rdi]),
            BasicType::Long | BasicType::Double => x86!(self.out; mov rax, [rdi]),
            _ => x86!(self.out; mov eax, [rdi]),
        }
    }

    /// Writes a slot to where `rdi` points.
    fn store(&mut self, ty: BasicType, value: Reg) {
        x86!(self.out; mov rax, [rsi + slot(value)]);
        match ty {
            BasicType::Boolean => x86!(self.out; and al, 1; mov [rdi], al),
            BasicType::Byte => x86!(self.out; mov [rdi], al),
            BasicType::Char | BasicType::Short => x86!(self.out; mov [rdi], ax),
            BasicType::Long | BasicType::Double => x86!(self.out; mov [rdi], rax),
            BasicType::Reference => {
                let slow = self.slow();
                x86!(self.out
                    ; cmp BYTE [rcx + at::BARRIER], Barrier::Call as i8
                    ; je =>slow
                    ; mov [rdi], eax
                    ; shr rdi, CARD_SIZE.ilog2() as i8
                    ; mov BYTE [rdi + CARD_TABLE.start as i32], 1
                );
            }
            _ => x86!(self.out; mov [rdi], eax),
        }
    }

    fn allocate(&mut self, class: ClassRef) {
        let slow = self.slow();
        x86!(self.out
            ; mov rax, [rcx + at::TLAB_TOP]
            ; lea rdi, [rax + class.instance_size as i32]
            ; cmp rdi, [rcx + at::TLAB_END]
            ; ja =>slow
            ; mov [rcx + at::TLAB_TOP], rdi
            ; mov DWORD [rax + CLASS_OFFSET as i32], class.bits() as i32
            ; shr rax, 3
        );
    }

    /// Puts one entry of an object's display in `edi`, or goes to the next `null` with `eax` zero.
    fn look_up_superclass(&mut self, object: Reg, place: i32) {
        x86!(self.out
            ; mov eax, [rsi + slot(object)]
            ; test eax, eax
            ; jz >null
            ; mov edi, [rax * 8 + CLASS_OFFSET as i32]
            ; mov edi, [rdi + place]
        );
    }
}
