//! The few pieces of machine code that belong to no method.

use std::mem::offset_of;

use ch03_runtime::heap::CLASS_OFFSET;
use ch03_runtime::thread::{Record, at};
use ch04_interpreter::threaded::routine;
use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::{MAX_FRAMES, MAX_SLOTS, frames, helpers};
use crate::cache::{self, CodeCache};
use crate::profile::Row;
use crate::template::{Assembler, x86};

pub(crate) const RECORD: i32 = size_of::<Record>() as i32;
pub(crate) const BODY_AT: i32 = offset_of!(Record, body) as i32;
pub(crate) const SLOTS_AT: i32 = offset_of!(Record, slots) as i32;
pub(crate) const PC_AT: i32 = offset_of!(Record, pc) as i32;

/// The bytes of a [`Stubs::door`].
pub(crate) const DOOR: usize = 16;

/// Their addresses.
pub(crate) struct Stubs {
    /// Starts a run with the code in `rax`.
    start_run: usize,
    /// Where the first frame of every run returns to.
    pub(crate) end_of_run: usize,
    /// Calls the [helper](helpers::Helper) in `rdi` with `rsi` and `rdx`, and stores the result
    /// where `rcx` points. It changes no register, so code that seldom calls it pays nothing.
    pub(crate) call_helper: usize,
    /// Adds the object in `eax` to the [`Row`] in `rdi`.
    pub(crate) note_class: usize,
}

impl Stubs {
    /// Puts them at the start of an empty cache.
    pub(crate) fn install(cache: &mut CodeCache) -> Option<Stubs> {
        let mut out = Assembler::new(cache::RANGE.start);
        call_interpreter(&mut out);
        let (start_run, end_of_run) = (begin(&mut out), run(&mut out));
        let [call_helper, note_class] = [call_helper, note_class].map(|write| {
            let address = begin(&mut out);
            write(&mut out);
            address
        });
        let stubs = Stubs { start_run, end_of_run, call_helper, note_class };
        let code = out.finalize().expect("every label is bound");
        cache.add(code.len(), |_| code).map(|_| stubs)
    }

    /// The handler that leads to the tier 4 code just after it, which will be at `address`.
    pub(crate) fn door(&self, address: usize) -> Vec<u8> {
        let mut out = Assembler::new(0);
        x86!(out; mov eax, address as i32; mov r8d, self.start_run as i32; jmp r8; .align DOOR);
        out.finalize().expect("it has no labels")
    }
}

fn begin(out: &mut Assembler) -> usize {
    x86!(out; .align 64);
    cache::RANGE.start + out.offset().0
}

/// Pops the record in `rdx`, and completes its caller's call with `rax`.
pub(crate) fn return_to_caller(out: &mut Assembler) {
    x86!(out
        ; add rdx, RECORD
        ; mov rdi, [rdx + PC_AT]
        ; mov rsi, [rdx + SLOTS_AT]
        ; movzx r8d, WORD [rdi + routine::RESULT_AT]
        ; mov [rsi + r8 * 8], rax
        ; add rdi, routine::CALL
        ; jmp QWORD [rdi]
    );
}

/// Makes a frame for a stub, and tells the run's record (left in `rax`) where its frames begin.
fn leave_run(out: &mut Assembler) {
    x86!(out; push rbp; mov rbp, rsp; push rax; mov rax, [r15 + at::TOP]; mov [rax + PC_AT], rbp);
}

/// Stands in for a method that has no tier 4 code. It comes first, since `Method::compiled` is an
/// offset in the cache and starts at zero.
fn call_interpreter(out: &mut Assembler) {
    leave_run(out);
    x86!(out
        ; push rax
        ; mov rax, [rax + SLOTS_AT]
        ; mov [rax], rsi
        ; mov [rax + 8], rdx
        ; mov [rax + 16], rcx
        ; mov [rax + 24], r8
        ; mov [rax + 32], r9
        ; mov rsi, rdi
        ; mov rdi, r15
        ; mov rax, QWORD helpers::interpret as *const () as i64
        ; call rax
        ; leave
        ; ret
    );
}

/// Turns the running frame's record into a run's, and calls tier 4 code with its slots. That is
/// the same at the top of a method and at the top of a loop. Returns where the call returns to.
fn run(out: &mut Assembler) -> usize {
    let body = &raw const frames::RUN as i64;
    x86!(out
        ; lea r8, [rsi + MAX_SLOTS as i32 * 8 + (MAX_FRAMES as i32 + 1) * RECORD]
        ; cmp r8, rdx
        ; ja >no_room
        ; cmp rsp, [rcx + at::NATIVE_LIMIT]
        ; jb >no_room
        ; push r15
        ; push rdx
        ; push rdx
        ; mov r15, rcx
        ; mov [r15 + at::TOP], rdx
        ; mov r8, QWORD body
        ; mov [rdx + BODY_AT], r8
        ; mov rdx, [rsi + 8]
        ; mov rcx, [rsi + 16]
        ; mov r8, [rsi + 24]
        ; mov r9, [rsi + 32]
        ; mov rsi, [rsi]
        ; call rax
    );
    let end_of_run = cache::RANGE.start + out.offset().0;
    x86!(out
        ; mov rcx, r15
        ; pop rdx
        ; pop rdx
        ; pop r15
        ; mov r8, QWORD body
        ; cmp [rdx + BODY_AT], r8
        ; jne >deoptimized
        ; cmp DWORD [rcx + at::PENDING], 0
        ; jne >thrown
    );
    return_to_caller(out);
    x86!(out
        ; thrown:
        ; add rdx, RECORD
        ; mov [rcx + at::TOP], rdx
        ; deoptimized:
        ; mov rax, QWORD routine::resume_handler() as i64
        ; jmp rax
        // The lower tiers go on, to a `StackOverflowError` if it comes to that.
        ; no_room:
        ; add rdi, routine::WORD
        ; mov rax, QWORD routine::poll_handler() as i64
        ; jmp rax
    );
    end_of_run
}

#[expect(clippy::useless_conversion, reason = "the assembler's macro writes them")]
fn call_helper(out: &mut Assembler) {
    /// The registers that Rust may change, other than `rax`: `rcx`, `rdx`, `rsi`, `rdi` and so on.
    const SAVED: [u8; 8] = [1, 2, 6, 7, 8, 9, 10, 11];
    leave_run(out);
    SAVED.iter().for_each(|&register| x86!(out; push Rq(register)));
    x86!(out; sub rsp, 16 * 16 + 8);
    (0..16).for_each(|index: u8| x86!(out; movups [rsp + i32::from(index) * 16], Rx(index)));
    x86!(out; mov rax, rdi; mov rdi, r15; call rax; mov rcx, [rbp - 16]; mov [rcx], rax);
    (0..16).for_each(|index: u8| x86!(out; movups Rx(index), [rsp + i32::from(index) * 16]));
    x86!(out; add rsp, 16 * 16 + 8);
    SAVED.iter().rev().for_each(|&register| x86!(out; pop Rq(register)));
    x86!(out; pop rax; pop rbp; ret);
}

fn note_class(out: &mut Assembler) {
    x86!(out; test eax, eax; jz >null; mov eax, [rax * 8 + CLASS_OFFSET as i32]);
    for (class, count) in [(Row::CLASSES_AT, Row::FIRST_AT), (Row::CLASSES_AT + 4, Row::SECOND_AT)]
    {
        x86!(out
            ; cmp eax, [rdi + class]
            ; je >known
            ; cmp DWORD [rdi + class], 0
            ; jne >taken
            ; mov [rdi + class], eax
            ; known:
            ; add DWORD [rdi + count], 1
            ; ret
            ; taken:
        );
    }
    x86!(out
        ; add DWORD [rdi + Row::OTHERS_AT], 1
        ; ret
        ; null:
        ; add DWORD [rdi + Row::NULLS_AT], 1
        ; ret
    );
}
