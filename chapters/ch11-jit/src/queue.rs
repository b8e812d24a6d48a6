//! Tier 4's threads, and the methods that are waiting for them.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ch03_runtime::prelude::*;
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use crate::flags;
use crate::jit::Jit;
use crate::lower::Backend;
use crate::policy::POLICY;
use crate::profile::Dossier;

/// What tier 4's threads are called, in `top -H` and in thread dumps.
pub const COMPILER_THREAD: &str = "Tier 4 Compiler";
/// Code that has been made this often is left as it is, however often it leaves.
const MAX_ATTEMPTS: u32 = 24;
/// Inlining recurses, and so does Cranelift.
const STACK_SIZE: usize = 4 << 20;

/// What to compile: a method, and the word of the counter whose place the code is to take.
pub(crate) type Task = (MethodRef, usize);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    /// It has no code, and nobody has asked for any.
    #[default]
    Idle,
    Waiting,
    /// It has code, or cannot have any.
    Settled,
}

#[derive(Default)]
struct Tasks {
    /// Those that no thread has begun, each with its count when it was asked for.
    waiting: Vec<(Task, u32)>,
    /// How each task stands, and how often it has been asked for.
    history: FxHashMap<Task, (Status, u32)>,
}

/// The queue.
#[derive(Default)]
pub(crate) struct Queue {
    tasks: Mutex<Tasks>,
    has_changed: Condvar,
    /// Whether any thread could be started to do them.
    is_served: AtomicBool,
}

fn count((method, word): Task) -> u32 {
    Dossier::of(&method).profile().map_or(0, |profile| profile.count(word))
}

impl Queue {
    /// Adds a task, and returns true, unless it is in hand or is not to be done again.
    fn add(&self, task: Task, again: bool) -> bool {
        let tasks = &mut *self.tasks.lock();
        let (status, attempts) = tasks.history.entry(task).or_default();
        let is_wanted = *status == Status::Idle || again && *status == Status::Settled;
        if !is_wanted || *attempts >= MAX_ATTEMPTS {
            return false;
        }
        (*status, *attempts) = (Status::Waiting, *attempts + 1);
        // Code that is leaving all the time is not running its counter, and must not wait for that.
        tasks.waiting.push((task, count(task).saturating_sub(if again { 5000 } else { 0 })));
        self.has_changed.notify_all();
        true
    }

    // ANCHOR: take
    /// Takes the task that has run most while it waited.
    fn take(&self) -> Option<Task> {
        let waiting = &mut self.tasks.lock().waiting;
        let heat = |&index: &usize| count(waiting[index].0).wrapping_sub(waiting[index].1);
        let hottest = (0..waiting.len()).max_by_key(heat)?;
        Some(waiting.swap_remove(hottest).0)
    }
    // ANCHOR_END: take

    /// Says that a task has been done, or else that it may be asked for afresh.
    pub(crate) fn settle(&self, task: Task, is_settled: bool) {
        let status = if is_settled { Status::Settled } else { Status::Idle };
        self.tasks.lock().history.entry(task).or_default().0 = status;
        self.has_changed.notify_all();
    }

    /// Says that a task's code has been withdrawn.
    pub(crate) fn reopen(&self, task: Task) {
        let mut tasks = self.tasks.lock();
        if let Some((status @ Status::Settled, _)) = tasks.history.get_mut(&task) {
            *status = Status::Idle;
        }
    }

    fn wait_while(&self, t: &mut Thread, condition: impl Fn(&Tasks) -> bool) {
        t.blocking(|| {
            self.has_changed.wait_while(&mut self.tasks.lock(), |tasks| condition(tasks))
        });
    }

    pub(crate) fn forget(&self, is_dead: impl Fn(LoaderRef) -> bool) {
        let mut tasks = self.tasks.lock();
        tasks.waiting.retain(|((method, _), _)| !is_dead(method.class.loader));
        tasks.history.retain(|(method, _), _| !is_dead(method.class.loader));
    }
}

impl Jit {
    /// Asks for tier 4 code. With `again`, that is to replace what there is.
    pub(crate) fn request(&self, t: &mut Thread, method: MethodRef, word: usize, again: bool) {
        static THREADS: Once = Once::new();
        THREADS.call_once(|| {
            let processors = std::thread::available_parallelism().map_or(1, usize::from);
            let chosen = flags::CI_COMPILER_COUNT.chosen().filter(|&count| count > 0);
            let count = chosen.unwrap_or((processors / 3).clamp(1, 4)).min(64);
            let started = (0..count).filter(|_| t.vm.spawn(Some(STACK_SIZE), serve).is_ok());
            if flags::DEOPTIMIZE_A_LOT.get() > 0 {
                _ = t.vm.spawn(None, harass);
            }
            self.queue.is_served.store(started.count() > 0, Relaxed);
        });
        let task = (method, word);
        if self.queue.is_served.load(Relaxed) && self.queue.add(task, again) && POLICY.is_batch {
            self.queue.wait_while(t, |tasks| {
                tasks.history.get(&task).is_some_and(|it| it.0 == Status::Waiting)
            });
        }
    }
}

/// The life of a compiler thread.
fn serve(t: &mut Thread) {
    ch05_natives::jvm::thread::set_native_name(COMPILER_THREAD);
    t.exempt_from_stress();
    let (jit, mut backend) = (Jit::of(t.vm), Backend::new());
    loop {
        jit.queue.wait_while(t, |tasks| tasks.waiting.is_empty());
        if let Some(task) = jit.queue.take() {
            t.scope(|t| jit.optimize(t, &mut backend, task));
        }
    }
}

/// The life of the thread that `-XX:DeoptimizeALotInterval` asks for.
fn harass(t: &mut Thread) {
    let (jit, pause) = (Jit::of(t.vm), Duration::from_millis(flags::DEOPTIMIZE_A_LOT.get() as u64));
    loop {
        t.blocking(|| std::thread::sleep(pause));
        t.stop_the_world(|world| jit.registry().lock().withdraw_all(world));
    }
}
