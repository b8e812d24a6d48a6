//! Tiers 1 to 3: the template compiler. It pastes together a few instructions for each step.
//!
//! The result is one big handler. It works on the interpreter's frame, with the interpreter's
//! registers, and has a way in at every word:
//!
//! | `rdi` | `rsi` | `rdx` | `rcx` |
//! |---|---|---|---|
//! | the word, when leaving | the slots | the record | the thread |
//!
//! So there is nothing new for the collector or for exceptions to learn, a loop that is running
//! moves to compiled code at its next step, and whatever is rare or hard is a jump to the handler
//! that the word had before.

mod arithmetic;
mod calls;
mod objects;

use ch01_classfile::{BasicType, Instruction, instruction::InvokeKind};
use ch03_runtime::prelude::*;
use ch03_runtime::thread::at;
use ch04_interpreter::form::{Op, Reg, Step, Target};
use ch04_interpreter::threaded::routine::{self, Role, landing};
use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use crate::profile::{Dossier, Profile, Row};
use crate::runtime::stubs::Stubs;
use crate::source::Source;

pub(crate) type Assembler = VecAssembler<X64Relocation>;

/// Appends x86-64 instructions.
macro_rules! x86 {
    ($out:expr; $($code:tt)*) => { dynasmrt::dynasm!($out; .arch x64; $($code)*) };
}
pub(crate) use x86;

/// A compiled method. It can run at any address.
pub(crate) struct Template {
    pub(crate) code: Vec<u8>,
    /// Each word that can be run, and the offset at which to do so.
    pub(crate) entries: Vec<(usize, usize)>,
}

/// Compiles a method: with counters at tier 2, and with those and a profile at tier 3.
pub(crate) fn compile(t: &mut Thread, source: &Source, tier: u8, stubs: &Stubs) -> Template {
    let mut out = Assembler::new(0);
    let labels = source.words.iter().map(|_| out.new_dynamic_label()).collect();
    let profile = (tier > 1).then(|| Dossier::of(&source.method).start_profile(source));
    let (slow_paths, taken, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    let mut it = Emitter { source, stubs, tier, profile, out, labels, word: 0, slow_paths, taken };
    // ANCHOR: compile
    for (index, word) in source.words.iter().enumerate().filter(|it| it.1.role != Role::Operands) {
        it.word = index;
        x86!(it.out; =>it.labels[index]);
        if word.role == Role::LoopCounter && tier == 3 {
            it.dispatch_to(index); // which is next, unless tier 4 has taken over the loop
        }
        entries.push((index, it.out.offset().0));
        match word.role {
            Role::Step => it.step(t, word.step),
            _ => it.counter(),
        }
    }
    // ANCHOR_END: compile
    it.finish_out_of_line();
    Template { code: it.out.finalize().expect("every label is bound"), entries }
}

struct Emitter<'a> {
    source: &'a Source,
    stubs: &'a Stubs,
    tier: u8,
    profile: Option<&'a Profile>,
    out: Assembler,
    labels: Vec<DynamicLabel>,
    /// The word that is being compiled.
    word: usize,
    /// The labels that lead out of the method: the word to go to, and the handler for it.
    slow_paths: Vec<(DynamicLabel, usize, Option<usize>)>,
    /// The labels that count a taken branch in this row, and then go to this target.
    taken: Vec<(DynamicLabel, i32, DynamicLabel)>,
}

/// Where a slot is, from `rsi`.
fn slot(reg: Reg) -> i32 {
    i32::from(reg) * 8
}

impl Emitter<'_> {
    // ANCHOR: step
    fn step(&mut self, t: &mut Thread, index: Target) {
        let step = self.source.step(index);
        self.watch(index, step);
        let done = match step.op {
            Op::Jump(target) => return x86!(self.out; jmp =>self.label(target)),
            Op::Branch { test, kind, left, right, target } => {
                let taken = self.taken(target);
                self.branch(test, kind, (left, right), taken);
                self.row().inspect(|row| x86!(self.out; add DWORD [row + Row::FIRST_AT], 1));
                return;
            }
            Op::Return(ty, value) => return self.return_value(ty, value),
            Op::Invoke(arguments) => self
                .source
                .meaning(t, index)
                .and_then(|callee| self.call(callee, arguments, step.dst)),
            _ => self.arithmetic(step).or_else(|| self.object_step(t, index)),
        };
        if done.is_none() {
            self.interpret(self.word);
        }
    }
    // ANCHOR_END: step

    // ANCHOR: counter
    /// Opens a method or a loop, with a safepoint and perhaps a counter.
    fn counter(&mut self) {
        if let Some(row) = self.profile.and_then(|profile| profile.row(self.word)) {
            let (row, hot) = (row.bits() as i32, self.leave(self.word, routine::hot_handler()));
            x86!(self.out
                ; sub DWORD [row + Row::SECOND_AT], 1
                ; js =>hot
                ; add DWORD [row + Row::FIRST_AT], 1
            );
        }
        let poll = self.leave(self.word + 1, routine::poll_handler());
        x86!(self.out; cmp DWORD [rcx + at::REQUESTS], 0; jne =>poll);
    }
    // ANCHOR_END: counter

    /// The address of this word's row, if we are profiling and it has one.
    fn row(&self) -> Option<i32> {
        self.profile.filter(|_| self.tier == 3)?.row(self.word).map(|row| row.bits() as i32)
    }

    /// Notes the class of the object that a step depends on.
    fn watch(&mut self, index: Target, step: &Step) {
        let Some(row) = self.row() else { return };
        let object = match step.op {
            Op::CheckCast(object) | Op::InstanceOf(object) => object,
            Op::ArrayStore { ty: BasicType::Reference, array, .. } => array,
            Op::Invoke(arguments) => match self.source.instruction(index) {
                Instruction::Invoke(InvokeKind::Virtual | InvokeKind::Interface, _) => {
                    arguments.sources[0]
                }
                _ => return x86!(self.out; add DWORD [row + Row::OTHERS_AT], 1),
            },
            _ => return,
        };
        x86!(self.out
            ; mov eax, [rsi + slot(object)]
            ; mov edi, row
            ; mov r8d, self.stubs.note_class as i32
            ; call r8
        );
    }

    fn label(&self, target: Target) -> DynamicLabel {
        self.labels[landing(&self.source.words, target)]
    }

    /// Where a branch to `target` should go.
    fn taken(&mut self, target: Target) -> DynamicLabel {
        let Some(row) = self.row() else { return self.label(target) };
        let label = self.out.new_dynamic_label();
        self.taken.push((label, row, self.label(target)));
        label
    }

    /// A label at which the interpreter does this step instead, from the start.
    fn slow(&mut self) -> DynamicLabel {
        if self.slow_paths.last().is_none_or(|it| (it.1, it.2) != (self.word, None)) {
            self.slow_paths.push((self.out.new_dynamic_label(), self.word, None));
        }
        self.slow_paths[self.slow_paths.len() - 1].0
    }

    /// A label that gives a word to one of the interpreter's handlers.
    fn leave(&mut self, word: usize, handler: usize) -> DynamicLabel {
        let label = self.out.new_dynamic_label();
        self.slow_paths.push((label, word, Some(handler)));
        label
    }

    // ANCHOR: interpret
    /// Jumps to the handler that a word had before it was compiled.
    fn interpret(&mut self, word: usize) {
        let routine = self.source.routine;
        x86!(self.out
            ; mov edi, routine.address(word) as i32
            ; jmp QWORD [routine.displaced(word) as i32]
        );
    }
    // ANCHOR_END: interpret

    /// Jumps to the handler that a word has now.
    fn dispatch_to(&mut self, word: usize) {
        x86!(self.out; mov edi, self.source.routine.address(word) as i32; jmp QWORD [rdi]);
    }

    fn finish_out_of_line(&mut self) {
        for (label, row, target) in std::mem::take(&mut self.taken) {
            x86!(self.out; =>label; add DWORD [row + Row::SECOND_AT], 1; jmp =>target);
        }
        for (label, word, handler) in std::mem::take(&mut self.slow_paths) {
            x86!(self.out; =>label);
            match handler {
                Some(handler) => x86!(self.out
                    ; mov edi, self.source.routine.address(word) as i32
                    ; mov rax, QWORD handler as i64
                    ; jmp rax
                ),
                None => self.interpret(word),
            }
        }
    }
}
