//! Several threads on one trace. Each has a stack of grey objects that only it touches, and a
//! shelf on which it puts some out when another thread has run dry. With a gang of one, as in
//! this chapter, it is just a stack; chapter 9 brings the others.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};

use ch03_runtime::Oop;
use parking_lot::Mutex;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// A worker looks up from its work once in this many objects.
const GLANCE: usize = 64;

/// The threads that work on a collection. The one that asks is one of them.
pub struct Gang {
    size: usize,
    helpers: OnceLock<Option<ThreadPool>>,
}

impl Gang {
    /// A gang of this many. No thread is started until there is work for it.
    pub fn new(size: usize) -> Gang {
        Gang { size: size.max(1), helpers: OnceLock::new() }
    }

    /// Runs `work` in every thread, with the thread's number. Only the caller's is given `lead`.
    pub fn run<L, R: Send>(&self, lead: L, work: impl Fn(usize, Option<L>) -> R + Sync) -> Vec<R> {
        let start = || {
            let pool = ThreadPoolBuilder::new().thread_name(|it| format!("GC Thread#{}", it + 1));
            // If the system has no thread to spare, the caller does it all.
            (self.size > 1).then(|| pool.num_threads(self.size - 1).build().ok())?
        };
        let Some(helpers) = self.helpers.get_or_init(start) else {
            return vec![work(0, Some(lead))];
        };
        let results = Mutex::new(Vec::new());
        let report = |result| results.lock().push(result);
        helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| report(work(helper.index() + 1, None)));
            report(work(0, Some(lead)));
        });
        results.into_inner()
    }

    /// Calls `work` once for each task, in whichever thread gets to it.
    pub fn share<T: Sync>(&self, tasks: &[T], work: impl Fn(&T) + Sync) {
        if tasks.len() < 2 {
            return tasks.iter().for_each(work);
        }
        let tasks = Tasks::new(tasks);
        self.run((), |_, _| tasks.iter().for_each(&work));
    }
}

/// A list of jobs, each of which is given to one thread.
pub struct Tasks<'a, T> {
    all: &'a [T],
    next: AtomicUsize,
}

impl<'a, T> Tasks<'a, T> {
    /// Offers these jobs.
    pub fn new(all: &'a [T]) -> Self {
        Tasks { all, next: AtomicUsize::new(0) }
    }

    /// Takes jobs, in order, until none is left.
    pub fn iter(&self) -> impl Iterator<Item = &'a T> {
        std::iter::from_fn(|| self.all.get(self.next.fetch_add(1, Relaxed)))
    }
}

/// The grey objects that the threads of a gang can steal from each other.
pub struct Shelves {
    shelves: Box<[Mutex<Vec<Oop>>]>,
    /// The workers that have work in hand. Only they can put more on a shelf.
    busy: AtomicUsize,
}

impl Shelves {
    /// Makes one empty shelf for each thread.
    pub fn new(gang: &Gang) -> Shelves {
        Shelves { shelves: (0..gang.size).map(|_| Mutex::default()).collect(), busy: 0.into() }
    }

    /// Adds a grey object from outside the gang.
    pub fn push(&self, object: Oop) {
        self.shelves[0].lock().push(object);
    }

    /// Whether there is nothing to steal.
    pub fn is_empty(&self) -> bool {
        self.shelves.iter().all(|shelf| shelf.lock().is_empty())
    }

    /// Throws the work away.
    pub fn clear(&self) {
        self.shelves.iter().for_each(|shelf| *shelf.lock() = Vec::new());
    }

    /// Signs a thread on. Once `must_stop` says so, it shelves its work and seems to have none.
    pub fn worker<'s>(&'s self, index: usize, must_stop: &'s dyn Fn() -> bool) -> Worklist<'s> {
        self.busy.fetch_add(1, SeqCst);
        Worklist { stack: Vec::new(), shelves: self, index, must_stop, is_busy: true, popped: 0 }
    }
}

/// One thread's grey objects.
pub struct Worklist<'s> {
    stack: Vec<Oop>,
    shelves: &'s Shelves,
    index: usize,
    must_stop: &'s dyn Fn() -> bool,
    is_busy: bool,
    popped: usize,
}

impl Worklist<'_> {
    /// Whether other threads may be at work on the same objects.
    #[inline(always)]
    pub fn is_contended(&self) -> bool {
        self.shelves.shelves.len() > 1
    }

    /// Whether the next [`Worklist::pop`] would have to steal.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// Adds an object.
    #[inline(always)]
    pub fn push(&mut self, object: Oop) {
        self.stack.push(object);
    }

    /// Takes an object, stealing if need be. It gives `None` only when no thread has any.
    #[inline(always)]
    // ANCHOR: pop
    pub fn pop(&mut self) -> Option<Oop> {
        self.popped += 1;
        if self.popped.is_multiple_of(GLANCE) && !self.glance() {
            return None;
        }
        self.stack.pop().or_else(|| self.steal())
    }
    // ANCHOR_END: pop

    /// Shares work if somebody lacks it, and says whether to go on.
    #[cold]
    // ANCHOR: glance
    fn glance(&mut self) -> bool {
        let Shelves { shelves, busy } = self.shelves;
        if busy.load(Relaxed) < shelves.len() && self.is_busy {
            let mut shelf = shelves[self.index].lock();
            if shelf.is_empty() {
                // The oldest entries are nearest the roots, so most work is likely to hang off them.
                shelf.extend(self.stack.drain(..self.stack.len() / 2));
            }
        }
        !(self.must_stop)()
    }
    // ANCHOR_END: glance

    #[cold]
    // ANCHOR: steal
    fn steal(&mut self) -> Option<Oop> {
        let Shelves { shelves, busy } = self.shelves;
        loop {
            let all_idle = busy.load(SeqCst) == 0;
            for shelf in shelves.iter().cycle().skip(self.index).take(shelves.len()) {
                let mut shelf = shelf.lock();
                if !shelf.is_empty() {
                    self.set_busy(true);
                    let half = shelf.len() / 2;
                    self.stack.extend(shelf.drain(half..));
                    return self.stack.pop();
                }
            }
            self.set_busy(false);
            if all_idle || (self.must_stop)() {
                return None;
            }
            if busy.load(SeqCst) > 0 {
                std::thread::yield_now();
            }
        }
    }
    // ANCHOR_END: steal

    fn set_busy(&mut self, busy: bool) {
        match (std::mem::replace(&mut self.is_busy, busy), busy) {
            (false, true) => _ = self.shelves.busy.fetch_add(1, SeqCst),
            (true, false) => _ = self.shelves.busy.fetch_sub(1, SeqCst),
            _ => {}
        }
    }
}

impl Drop for Worklist<'_> {
    fn drop(&mut self) {
        self.shelves.shelves[self.index].lock().append(&mut self.stack);
        self.set_busy(false);
    }
}

/// For a worker that nothing interrupts.
pub const NEVER: &dyn Fn() -> bool = &|| false;
