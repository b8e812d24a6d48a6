//! Templates that call and return. They push and pop the interpreter's records, and jump through
//! the handler of the word that they reach, so neither side knows how the other is run.

use std::mem::offset_of;

use ch03_runtime::heap::CLASS_OFFSET;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, Record};
use ch03_runtime::{Class, Method};
use ch04_interpreter::form::{Arguments, Operand, Reg};
use ch04_interpreter::intrinsics;
use ch04_interpreter::threaded::routine::{self, Routine, Shortcut};
use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::{Assembler, Emitter, slot, x86};
use crate::runtime::stubs::{BODY_AT, PC_AT, RECORD, SLOTS_AT, return_to_caller};
use crate::source::{Dispatch, Meaning};

const _: () = assert!(RECORD as usize == size_of::<Record>());

impl Emitter<'_> {
    /// Compiles a call. It returns `None` if the interpreter's handler is as good.
    pub(super) fn call(&mut self, callee: Meaning, arguments: Arguments, dst: Reg) -> Option<()> {
        let (receiver, slow) = (arguments.sources[0], self.slow());
        match callee {
            Meaning::Direct(method) if intrinsics::find(method).is_none() => {
                let routine = Routine::of(method)?;
                if let Some(Shortcut::Getter(field)) = routine.shortcut() {
                    self.get_field(receiver, field);
                    self.result(dst);
                    return Some(());
                }
                if !method.is_static() {
                    self.object(receiver);
                }
                if routine.shortcut().is_some() {
                    return Some(());
                }
                x86!(self.out; mov edi, routine.body() as i32);
            }
            Meaning::Dispatched(Dispatch { slot: Some(slot), .. }) => {
                self.object(receiver);
                x86!(self.out
                    ; mov edi, [rax * 8 + CLASS_OFFSET as i32]
                    ; mov rdi, [rdi + Class::VTABLE_AT]
                    ; mov edi, [rdi + slot as i32 * 4]
                    ; mov edi, [rdi + Method::ENTRY_AT]
                    ; test edi, edi
                    ; jz =>slow
                );
            }
            _ => return None,
        }
        x86!(self.out
            ; mov eax, [rdi + offset_of!(Body, frame_slots) as i32]
            ; lea rax, [rsi + rax * 8 + slot(arguments.base) + RECORD]
            ; cmp rax, rdx
            ; ja =>slow
        );
        enter(&mut self.out, self.source.routine.address(self.word), arguments);
        Some(())
    }

    pub(super) fn return_value(&mut self, ty: BasicType, value: Operand) {
        self.right(value);
        match ty {
            BasicType::Boolean => x86!(self.out; mov eax, edi; and eax, 1),
            BasicType::Byte => x86!(self.out; movsx eax, dil),
            BasicType::Char => x86!(self.out; movzx eax, di),
            BasicType::Short => x86!(self.out; movsx eax, di),
            _ => x86!(self.out; mov rax, rdi),
        }
        return_to_caller(&mut self.out);
    }
}

// ANCHOR: enter
/// Pushes a frame for the body in `rdi`, and jumps to its first word.
fn enter(out: &mut Assembler, call: u32, Arguments { base, sources }: Arguments) {
    for (home, source) in (base..).zip(sources).filter(|(home, source)| home != source) {
        x86!(out; mov rax, [rsi + slot(source)]; mov [rsi + slot(home)], rax);
    }
    x86!(out
        ; mov QWORD [rdx + PC_AT], call as i32
        ; add rsi, slot(base)
        ; sub rdx, RECORD
        ; mov [rdx + BODY_AT], rdi
        ; mov [rdx + SLOTS_AT], rsi
        ; add rdi, routine::FIRST_AT
        ; jmp QWORD [rdi]
    );
}
// ANCHOR_END: enter
