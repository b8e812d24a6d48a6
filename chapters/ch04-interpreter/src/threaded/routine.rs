//! What the interpreter lets a compiler do. Nothing here matters before chapter 11.
//!
//! A compiler takes over a method a word at a time, by putting the address of its own code where
//! the word's handler was. The *displaced* handler is kept in a table, and goes on being
//! quickened there, so compiled code can always leave an instruction to the interpreter.

use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

use ch03_runtime::Meta;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, Record};

use super::code::Code;
pub use super::code::Shortcut;
pub use super::engine::{call_with, run_frames};
use super::machine::{Insn, handlers};
use super::quicken::unresolved;
use super::words::words_of;
pub use super::words::{Role, Word, landing};
use super::{calls, control, engine};
use crate::form::Form;

/// The bytes in a word of code. A word starts with its handler.
pub const WORD: i32 = size_of::<Insn>() as i32;
/// The bytes from a call to the instruction after it.
pub const CALL: i32 = WORD * calls::CALL as i32;
/// Where a call keeps the number of the slot for its result, in two bytes.
pub const RESULT_AT: i32 = super::machine::A_AT as i32;
/// The bytes from a body to its first word.
pub const FIRST_AT: i32 = size_of::<Code>() as i32;

/// The count that a counter starts again with, if the compiler leaves it in place.
const SECOND_WIND: u32 = 1000;

handlers! {
    /// Counts `c` down. Threads that race lose a few counts, which does no harm.
    fn count(m) {
        let Some(left) = m.c().checked_sub(1) else { return m.hand_to(hot) };
        m.insn().set_c(left);
        m.next()
    }

    /// Tells the compiler that this counter has run out, and runs it again.
    #[cold]
    fn hot(m) {
        m.slowly(|t, m| {
            m.insn().set_c(SECOND_WIND);
            // SAFETY: slow paths run with the machine saved.
            let word = unsafe { Code::of(&*m.record) }.1;
            t.vm.compiler.hot(t, m.frame().method, word);
            Ok(m.insn().handler())
        })
    }
}

/// The handler to jump to when a counter has run out.
pub fn hot_handler() -> usize {
    hot as *const () as usize
}

/// The handler that reaches a safepoint, and then runs the word that it was given.
pub fn poll_handler() -> usize {
    control::poll as *const () as usize
}

/// The handler that goes on from the thread's top record, or throws there if an exception is
/// pending. It looks at no argument but the thread.
pub fn resume_handler() -> usize {
    engine::resume as *const () as usize
}

/// The interpreter's code for a method that has bytecode.
#[derive(Clone, Copy)]
pub struct Routine(Meta<Code>);

impl Routine {
    /// A method's routine, if it has been called.
    pub fn of(method: MethodRef) -> Option<Routine> {
        // SAFETY: every entry is a `Code`.
        let code: Meta<Code> = unsafe { Meta::from_bits(method.entry()?.bits()) }?;
        (!code.origins.is_empty()).then_some(Routine(code))
    }

    /// Its body.
    pub fn body(self) -> *const Body {
        self.0.as_ptr().cast()
    }

    /// What it does, if that is so little that the interpreter does not call it.
    pub fn shortcut(self) -> Option<Shortcut> {
        self.0.shortcut
    }

    /// Its words, given its form.
    pub fn words(self, form: &Form) -> Vec<Word> {
        words_of(form, self.0.is_counted)
    }

    /// The address of a word.
    pub fn address(self, word: usize) -> u32 {
        assert!(word < self.0.origins.len());
        Code::first(self.body()).wrapping_add(word) as u32
    }

    fn handler(&self, word: usize) -> &AtomicPtr<()> {
        // SAFETY: `address` has checked that the word exists.
        unsafe { &(*(self.address(word) as usize as *const Insn)).handler }
    }

    /// Whether a step has run, if it had to run to learn what its names mean.
    pub fn is_quickened(self, word: usize) -> bool {
        let is_quick = |place: &AtomicPtr<()>| place.load(SeqCst) != unresolved as *mut ();
        let displaced = self.0.displaced.get().map(|table| &table[word]);
        displaced
            .filter(|it| !it.load(SeqCst).is_null())
            .map_or(is_quick(self.handler(word)), is_quick)
    }

    /// The address at which a word's handler is kept once it has been displaced.
    pub fn displaced(self, word: usize) -> u32 {
        self.place_for(word).bits()
    }

    fn place_for(self, word: usize) -> Meta<AtomicPtr<()>> {
        let arena = &self.0.body.method.expect("bytecode belongs to a method").class.loader.arena;
        let empty = || arena.alloc_slice(self.0.origins.iter().map(|_| AtomicPtr::default()));
        self.0.displaced.get_or_init(empty).at(word).expect("the word exists")
    }

    /// Sends whoever reaches this word to other code.
    ///
    /// # Safety
    /// The code must do what a handler for the word does, and last until it is redirected again.
    /// The word must not be a call's second, and no other thread may be redirecting it.
    pub unsafe fn redirect(self, word: usize, code: usize) {
        let (handler, place) = (self.handler(word), self.place_for(word));
        if !place.load(SeqCst).is_null() {
            return handler.store(code as *mut (), SeqCst);
        }
        // If it is quickened at this very moment, we go round again and keep the new handler.
        _ = handler.try_update(SeqCst, SeqCst, |old| {
            place.store(old, SeqCst);
            Some(code as *mut ())
        });
    }

    /// Pushes a frame that is at `word`, and whose slots start at `slots`.
    ///
    /// # Safety
    /// The stack must have room, and the slots must hold what the method expects at that word.
    pub unsafe fn push(self, t: &Thread, word: usize, slots: *mut u64) {
        let pc = self.address(word) as usize as *const ();
        // SAFETY: the caller's promise.
        unsafe {
            let record = t.stack.top().sub(1);
            record.write(Record { body: self.body(), slots, pc });
            t.stack.set_top(record);
        }
    }
}
