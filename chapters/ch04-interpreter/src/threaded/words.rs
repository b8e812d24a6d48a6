//! Where each step goes. Most take one word of code and a call takes two. When there is a compiler
//! to tell, the method and each of its loops also open with a counter.

use super::observe;
use crate::form::{Form, Op, Target};

/// What one word of a method's code is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It counts the calls of the method.
    CallCounter,
    /// It counts the rounds of the loop that starts at the step.
    LoopCounter,
    /// It tells an [observer](crate::observer) what the step is about to do.
    Observer,
    /// It is the step.
    Step,
    /// It is the second word of a call.
    Operands,
}

/// One word of a method's code.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// What it is for.
    pub role: Role,
    /// The step that it belongs to.
    pub step: Target,
}

/// The words of a method, in order.
pub(super) fn words_of(form: &Form, is_counted: bool) -> Vec<Word> {
    let mut words = Vec::with_capacity(form.steps.len() * 2);
    let mut loops = Vec::new();
    if is_counted {
        words.push(Word { role: Role::CallCounter, step: 0 });
        for (step, it) in (0..).zip(&form.steps) {
            loops.extend(it.op.targets().filter(|&target| target <= step));
        }
        loops.sort_unstable();
    }
    for (step, it) in (0..).zip(&form.steps) {
        if loops.binary_search(&step).is_ok() {
            words.push(Word { role: Role::LoopCounter, step });
        }
        words.extend(observe::before(it).map(|_| Word { role: Role::Observer, step }));
        words.push(Word { role: Role::Step, step });
        if let Op::Invoke(_) = it.op {
            words.push(Word { role: Role::Operands, step });
        }
    }
    words
}

/// The word on which a jump to `target` lands.
pub fn landing(words: &[Word], target: Target) -> usize {
    words.partition_point(|word| word.step < target || word.role == Role::CallCounter)
}
