//! What stands out in a run. Each rule is a function, which says nothing unless it has cause: a
//! report that always finds something teaches its reader to skip the findings.

use super::units::{Bytes, Count, Micros};
use super::{Digest, Lesson};

/// Something that the reader should know.
pub struct Finding {
    /// What happened, in a few words.
    pub title: &'static str,
    /// The evidence, and what to try.
    pub text: String,
    /// Where the book explains it.
    pub lesson: Lesson,
}

impl Digest {
    /// What stands out, with the gravest first.
    pub fn findings(&self) -> Vec<Finding> {
        let rules = [
            out_of_memory,
            growing_live_set,
            collector_in_trouble,
            much_pausing,
            early_promotion,
            repeated_deoptimisation,
            contention,
        ];
        rules.into_iter().filter_map(|rule| rule(self)).collect()
    }
}

fn out_of_memory(run: &Digest) -> Option<Finding> {
    let ((message, at), _) = run.out_of_memory.rows.iter().max_by_key(|it| it.1)?;
    let place = at.as_ref().map(|at| format!(" at {at}")).unwrap_or_default();
    let text = format!(
        "The VM threw OutOfMemoryError ({message}){place}. That is where memory was asked for, \
         which need not be where it went. -XX:+HeapDumpOnOutOfMemoryError will show what holds it."
    );
    Some(Finding { title: "Memory ran out.", text, lesson: Lesson::LEAK })
}

// ANCHOR: growing
/// Most programs grow at first, so the growth must go on in the second half. That is measured in
/// the program's own time, since one that is about to die does little but collect.
fn growing_live_set(run: &Digest) -> Option<Finding> {
    let samples @ [first, _, _, ..] = run.live.points() else { return None };
    let last = run.last_live?;
    let halfway = first.worked.midpoint(last.worked);
    let highest = samples.iter().filter(|it| it.worked <= halfway).map(|it| it.bytes).max()?;
    let growth = last.bytes.checked_sub(highest)?;
    // The samples wander a little even in a steady program, and further in a roomier heap.
    (growth >= (highest / 10).max(last.committed / 16)).then(|| Finding {
        title: "The live set keeps growing.",
        text: format!(
            "Collections of the whole heap left {} at {}, and {} at {}. Either the program was \
             still loading its data, or it has a leak.",
            Bytes(first.bytes),
            Micros(first.time),
            Bytes(last.bytes),
            Micros(last.time),
        ),
        lesson: Lesson::LEAK,
    })
}
// ANCHOR_END: growing

fn collector_in_trouble(run: &Digest) -> Option<Finding> {
    let (what, &count) = run.troubles.rows.iter().max_by_key(|it| it.1)?;
    let text = format!(
        "“{what}” was logged {}. There was no room for objects that had to be kept, and the \
         collector fell back on slower work. A larger heap would give it time.",
        times(count)
    );
    Some(Finding { title: "The collector fell behind.", text, lesson: Lesson::FAILURE })
}

fn much_pausing(run: &Digest) -> Option<Finding> {
    let paused = run.paused;
    let share = run.share(paused.sum);
    let text = format!(
        "The program stood still for {}, {share:.0}% of the run, and for {} at the longest.",
        Micros(paused.sum),
        Micros(paused.longest)
    );
    let finding = Finding { title: "Pauses took a long time.", text, lesson: Lesson::CHOOSING };
    (share >= 20.0 && paused.sum >= 100_000 || paused.longest >= 500_000).then_some(finding)
}

fn early_promotion(run: &Digest) -> Option<Finding> {
    let text = format!(
        "After {} of {} young collections the survivors were more than their space should hold, \
         so the tenuring threshold was lowered. Objects that might have died young went to the \
         old generation. If they do die soon, try a larger -Xmn or a smaller -XX:SurvivorRatio.",
        Count(run.crowded),
        Count(run.ages.count())
    );
    let finding = Finding { title: "Objects are promoted early.", text, lesson: Lesson::SURVIVORS };
    (run.crowded >= 5 && run.crowded * 2 >= run.ages.count()).then_some(finding)
}

/// A few deoptimisations are how the compiler learns. We look for those that taught it nothing.
fn repeated_deoptimisation(run: &Digest) -> Option<Finding> {
    // Leaving the code of a loop when the loop is over is no disappointment.
    let exits = run.deoptimized.rows.iter().filter(|((_, reason), _)| reason != "LoopEnded");
    let exit = exits.max_by_key(|it| it.1).filter(|(_, count)| **count >= 1_000);
    let methods = run.methods.iter().flat_map(|methods| &methods.rows);
    let recompiled = methods.max_by_key(|it| it.1.setbacks).filter(|it| it.1.setbacks >= 8);
    let text = match (exit, recompiled) {
        (Some(((at, reason), &count)), _) => format!(
            "Compiled code gave up {} at {at}, for the reason “{reason}”. Each time, its frame \
             was rebuilt for the interpreter.",
            times(count)
        ),
        (None, Some((method, journey))) => format!(
            "{method} lost its optimised code {}. It keeps doing things that it had not done \
             before.",
            times(journey.setbacks)
        ),
        (None, None) => return None,
    };
    Some(Finding { title: "Code is deoptimised again and again.", text, lesson: Lesson::DEOPT })
}

fn contention(run: &Digest) -> Option<Finding> {
    let ((class, at), total) = run.locks.rows.iter().max_by_key(|it| it.1.sum)?;
    let place = at.as_ref().map(|at| format!(" at {at}")).unwrap_or_default();
    let text = format!(
        "Threads slept {} for the lock of a {class}{place}: {} between them, in a run of {}.",
        times(total.count),
        Micros(total.sum),
        Micros(run.time)
    );
    let finding = Finding { title: "Threads queue for a lock.", text, lesson: Lesson::LOCKS };
    (run.share(total.sum) >= 20.0 && total.sum >= 100_000).then_some(finding)
}

fn times(count: u64) -> String {
    if count == 1 { "once".into() } else { format!("{} times", Count(count)) }
}
