//! One object's mark word, while two real threads do as they are told.

use std::sync::mpsc::{Receiver, Sender, channel};

use book_trace::{Trace, json};
use ch03_runtime::heap::Cause;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::Monitor;
use ch10_jmm::locks::Lock;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Enter,
    Exit,
    Hash,
    Collect,
}

impl Act {
    fn code(self) -> &'static str {
        ["enter", "exit", "hashCode()", "young collection"][self as usize]
    }
}

/// A thread that takes orders, and answers each with the height of its lock stack.
struct Actor {
    id: u32,
    orders: Sender<Act>,
    answers: Receiver<usize>,
    holds: usize,
    is_waiting: bool,
}

impl Actor {
    fn start(t: &mut Thread, cup: Handle) -> Actor {
        let ((orders, inbox), (outbox, answers)) = (channel(), channel());
        let obey = move |t: &mut Thread| {
            outbox.send(t.id() as usize).unwrap();
            while let Ok(act) = t.blocking(|| inbox.recv()) {
                match act {
                    Act::Enter => t.vm.locks.enter(t, cup),
                    Act::Exit => assert!(t.vm.locks.exit(t.object(cup))),
                    Act::Hash => _ = t.object(cup).identity_hash(),
                    Act::Collect => t.vm.collector.collect(t, Cause::AllocationFailure),
                }
                outbox.send(t.held.objects(t).len()).unwrap();
            }
        };
        t.vm.spawn(None, obey).unwrap();
        let id = t.blocking(|| answers.recv()).unwrap() as u32;
        Actor { id, orders, answers, holds: 0, is_waiting: false }
    }

    fn finish(&mut self, t: &mut Thread) {
        (self.holds, self.is_waiting) = (t.blocking(|| self.answers.recv()).unwrap(), false);
    }
}

/// Has one thread act, and waits until both have got as far as they can.
fn perform(t: &mut Thread, cup: Handle, actors: &mut [Actor; 2], who: usize, act: Act) {
    actors[who].orders.send(act).unwrap();
    if act == Act::Enter && actors[1 - who].holds > 0 {
        actors[who].is_waiting = true;
        while Lock::of(t.object(cup).mark()) != Lock::Inflated {
            t.blocking(std::thread::yield_now);
        }
        return;
    }
    actors[who].finish(t);
    if actors[who].holds == 0 && actors[1 - who].is_waiting {
        actors[1 - who].finish(t);
    }
}

/// Which thread does what, the state in which that must leave the word, and the sentence.
type Line = (Option<(usize, Act)>, &'static str, &'static str);

fn record(is_biased: bool, script: &'static [Line]) -> Trace {
    ch10_jmm::USE_BIASED_LOCKING.set(is_biased);
    let experiment = move |t: &mut Thread| {
        let cup = t.array_from([0_i32]).map(|array| t.global(array))?;
        let mut actors = [Actor::start(t, cup), Actor::start(t, cup)];
        let mut trace = Trace::new(json!({ "biased": is_biased }));
        for &(deed, expected, text) in script {
            if let Some((who, act)) = deed {
                perform(t, cup, &mut actors, who, act);
            }
            let (mark, monitor) = (t.object(cup).mark(), Monitor::of(t.object(cup)));
            let (state, id) = match Lock::of(mark) {
                Lock::Unlocked => ("unlocked", 0),
                Lock::Unbiased => ("unbiased", 0),
                Lock::Biased(id) => ("biased", id),
                Lock::Thin(id) => ("thin", id),
                Lock::Inflated => ("monitor", monitor.unwrap().owner.get()),
            };
            assert_eq!(state, expected, "{text}");
            let thread = |(index, it): (usize, &Actor)| {
                let act = deed.filter(|deed| deed.0 == index).map(|deed| deed.1.code());
                json!({ "holds": it.holds, "waiting": it.is_waiting, "act": act })
            };
            let state = json!({
                "bits": format!("{:064b}", mark.0),
                "state": state,
                "owner": actors.iter().position(|it| it.id == id),
                "threads": Vec::from_iter(actors.iter().enumerate().map(thread)),
            });
            trace.step(text, state);
        }
        Ok(trace)
    };
    ch03_runtime::lab::run(ch10_jmm::install(bare()), experiment).unwrap()
}

/// A VM that has collectors, and runs no code.
fn bare() -> VmBuilder {
    ch08_gc_algorithms::install(ch03_runtime::vm())
}

#[rustfmt::skip]
pub fn inflated() -> Trace {
    use Act::*;
    record(false, &[
        (None, "unlocked", "A new object, `cup`. Every bit of its mark word is zero."),
        (Some((0, Enter)), "thin",
         "Thread 1 enters. One CAS puts its number in the top bits, and sets the state to thin."),
        (Some((0, Enter)), "thin",
         "It enters again, and finds its own number. The word stays as it is, and only the lock stack grows."),
        (Some((0, Hash)), "thin",
         "It asks for the hash code. The hash has bits of its own, so the lock is not disturbed."),
        (Some((1, Enter)), "monitor",
         "Thread 2 finds the lock taken. It makes a monitor in thread 1's name, points the word at that, \
          and waits. Thread 1 knows nothing of this."),
        (Some((0, Exit)), "monitor",
         "Thread 1 leaves the inner block. That pops its lock stack, and does not even read the word."),
        (Some((0, Exit)), "monitor",
         "At its last exit it discovers the monitor, and releases it. Thread 2 takes it. The owner is \
          now kept in the monitor, so the word does not change."),
        (Some((1, Exit)), "monitor",
         "Thread 2 leaves. Nobody holds the lock or wants it, but the monitor stays."),
        (Some((1, Collect)), "unlocked",
         "The world stops for a collection, and the idle monitor is taken away. The object is one \
          older, and has the same hash."),
        (Some((1, Enter)), "thin", "The next lock is thin again. Inflation is not for ever."),
    ])
}

#[rustfmt::skip]
pub fn biased() -> Trace {
    use Act::*;
    record(true, &[
        (None, "unlocked", "A new `cup`, with biased locking on."),
        (Some((0, Enter)), "biased",
         "Thread 1 is the first to enter. Its one CAS reserves the object for it."),
        (Some((0, Exit)), "biased",
         "It leaves, and its number stays in the word. Nobody holds the lock."),
        (Some((0, Enter)), "biased",
         "It enters again, with no atomic instruction. Held or not, the word is the same: only the lock \
          stack knows."),
        (Some((0, Exit)), "biased", "And leaving is only a pop. So far the bet has paid."),
        (Some((1, Enter)), "thin",
         "Thread 2 finds another's bias, and must stop the world to see that thread's lock stack. It \
          is empty, so the bias is revoked, and thread 2 takes a thin lock."),
        (Some((1, Exit)), "unbiased",
         "It leaves the object unbiased: free, and never to be reserved again."),
        (Some((0, Enter)), "thin", "From now on thread 1 pays for a CAS like anybody else."),
        (Some((1, Enter)), "monitor",
         "And if the two collide, the lock inflates as before. The word has now been in every state."),
    ])
}
