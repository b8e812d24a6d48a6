//! Who has which code: putting it to use, withdrawing it, and freeing it.
//!
//! Withdrawn code may still have frames. It is freed by a *sweep*, which stops the world and looks
//! at the stacks. Template code needs no such look: no thread is ever inside it at a safepoint.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Release;

use ch03_runtime::Vm;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::World;
use ch04_interpreter::threaded::routine::Routine;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cache::{self, CodeCache};
use crate::compile::is_counter;
use crate::events::{Compilation, Outcome, Swept};
use crate::jit::Jit;
use crate::profile::Dossier;
use crate::queue::Task;
use crate::report;
use crate::runtime::compiled::Compiled;
use crate::runtime::frames::{self, CODE};
use crate::runtime::stubs::DOOR;
use crate::source::Source;
use crate::template::Template;

/// With this many bytes withdrawn since the last sweep, it is time for another.
const SWEEP_AFTER: usize = 256 << 10;

/// A method's template code, and the address in it of each counter.
struct Templated(Range<usize>, Vec<(usize, usize)>);

/// The code cache, and what is in it.
pub(crate) struct Registry {
    cache: CodeCache,
    templates: FxHashMap<MethodRef, Templated>,
    /// The tier 4 code that is in use.
    current: FxHashMap<Task, Arc<Compiled>>,
    withdrawn: Vec<Arc<Compiled>>,
    old_templates: Vec<Range<usize>>,
    /// What has been replaced, and not yet reported.
    unreported: Vec<Compilation>,
    garbage: usize,
    /// Whether something has not fitted, and nothing has been freed since.
    is_full: bool,
}

impl Registry {
    pub(crate) fn new(cache: CodeCache) -> Registry {
        let (templates, current, withdrawn, old_templates, unreported, garbage, is_full) =
            Default::default();
        Registry {
            cache,
            templates,
            current,
            withdrawn,
            old_templates,
            unreported,
            garbage,
            is_full,
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.is_full
    }

    /// Whether a task has tier 4 code in use.
    pub(crate) fn has(&self, task: Task) -> bool {
        self.current.contains_key(&task)
    }

    /// Finds room for some code: see [`CodeCache::add`].
    pub(crate) fn place(
        &mut self,
        size: usize,
        make: impl FnOnce(usize) -> Vec<u8>,
    ) -> Option<Range<usize>> {
        static WARNING: std::sync::Once = std::sync::Once::new();
        let placed = self.cache.add(size, make);
        self.is_full |= placed.is_none();
        if self.is_full && self.garbage == 0 {
            WARNING.call_once(|| {
                eprintln!("Siphon warning: CodeCache is full. Compiler has been disabled.");
                eprintln!("Siphon warning: Try increasing the code cache size using -XX:ReservedCodeCacheSize=");
            });
        }
        placed
    }

    /// Puts template code to use, and returns its address.
    pub(crate) fn install_template(
        &mut self,
        source: &Source,
        template: &Template,
    ) -> Option<usize> {
        let code = self.place(template.code.len(), |_| template.code.clone())?;
        let entries = template.entries.iter().map(|&(word, offset)| (word, code.start + offset));
        // From the end, so that a thread which gets in early finds the words ahead of it ready.
        for (word, address) in entries.clone().rev() {
            if !self.current.contains_key(&(source.method, word)) {
                // SAFETY: the code was made for this word, and stays until it has been replaced.
                unsafe { source.routine.redirect(word, address) };
            }
        }
        let counters = entries.filter(|&(word, _)| is_counter(source, word)).collect();
        let old = self.templates.insert(source.method, Templated(code.clone(), counters));
        self.old_templates.extend(old.map(|it| it.0).inspect(|old| self.garbage += old.len()));
        Some(code.start)
    }

    /// Puts tier 4 code to use, in place of any that there was.
    pub(crate) fn install(&mut self, compiled: Arc<Compiled>) {
        let mut all = CODE.write();
        let place = all.partition_point(|it| it.0 < compiled.code.start);
        all.insert(place, (compiled.code.start, compiled.clone()));
        drop(all);
        lead_to(&compiled, compiled.code.start, compiled.code.start + DOOR - cache::RANGE.start);
        if let Some(old) = self.current.insert((compiled.method, compiled.word), compiled) {
            self.retire(old);
        }
    }

    /// Sends all that would have gone to some tier 4 code to tier 3 instead.
    pub(crate) fn withdraw(&mut self, vm: &Vm, compiled: &Arc<Compiled>) {
        let task = (compiled.method, compiled.word);
        if self.current.get(&task).is_some_and(|it| Arc::ptr_eq(it, compiled)) {
            let counters = &self.templates[&compiled.method].1;
            let counter =
                counters.iter().find(|it| it.0 == compiled.word).expect("it replaced one");
            lead_to(compiled, counter.1, 0);
            self.current.remove(&task);
            self.retire(compiled.clone());
            self.report_withdrawn(vm);
            Jit::of(vm).queue.reopen(task);
        }
    }

    fn retire(&mut self, compiled: Arc<Compiled>) {
        let Compiled { id, method, loop_bci, .. } = *compiled;
        self.unreported.push(Compilation {
            id,
            method,
            tier: 4,
            loop_bci,
            outcome: Outcome::MadeNotEntrant,
        });
        self.garbage += compiled.code.len();
        self.withdrawn.push(compiled);
    }

    pub(crate) fn report_withdrawn(&mut self, vm: &Vm) {
        self.unreported.drain(..).for_each(|event| report::compilation(vm, event, &[]));
    }

    /// Breaks and withdraws all tier 4 code.
    pub(crate) fn withdraw_all(&mut self, world: &World<'_>) {
        let all: Vec<_> = CODE.read().iter().map(|it| it.1.clone()).collect();
        for compiled in all {
            compiled.break_assumptions();
            self.withdraw(world.current().vm, &compiled);
        }
    }

    pub(crate) fn wants_sweep(&self) -> bool {
        self.garbage > if self.is_full { 0 } else { SWEEP_AFTER }
    }

    /// Frees the withdrawn code that no thread is running.
    pub(crate) fn sweep(&mut self, world: &World<'_>) {
        self.sweep_around(world, &|_| false);
    }

    fn sweep_around(&mut self, world: &World<'_>, is_dead: &dyn Fn(LoaderRef) -> bool) {
        // ANCHOR: sweep
        let (before, mut running) = (self.cache.used(), FxHashSet::default());
        for (record, _) in world.threads().flat_map(|thread| thread.stack.records()) {
            // SAFETY: the world is stopped.
            unsafe { frames::for_each(record, |frame| _ = running.insert(frame.compiled.id)) };
        }
        for compiled in self.withdrawn.extract_if(.., |it| !running.contains(&it.id)) {
            CODE.write().retain(|it| it.0 != compiled.code.start);
            compiled.needs.release(is_dead);
            self.cache.remove(compiled.code.clone());
        }
        // ANCHOR_END: sweep
        self.old_templates.drain(..).for_each(|code| self.cache.remove(code));
        let after = self.cache.used();
        (self.garbage, self.is_full) = (0, self.is_full && after == before);
        world.current().vm.emit(|| Swept { before, after });
    }

    /// Frees all that mentions a class which is being unloaded. None of it is running, as a frame
    /// keeps alive every loader that its code mentions.
    pub(crate) fn forget(&mut self, world: &World<'_>, is_dead: &dyn Fn(LoaderRef) -> bool) {
        let is_doomed =
            |it: &&Arc<Compiled>| it.needs.loaders.iter().any(|&loader| is_dead(loader));
        let doomed: Vec<_> = self.current.values().filter(is_doomed).cloned().collect();
        doomed.iter().for_each(|compiled| self.withdraw(world.current().vm, compiled));
        self.report_withdrawn(world.current().vm);
        let dead = self.templates.extract_if(|method, _| is_dead(method.class.loader));
        self.old_templates.extend(dead.map(|(_, templated)| templated.0));
        for profile in self.templates.keys().filter_map(|method| Dossier::of(method).profile()) {
            profile.forget(|class| is_dead(class.loader));
        }
        self.sweep_around(world, is_dead);
    }
}

/// Says where the lower tiers go at the counter that some code replaces, and where tier 4's calls go.
fn lead_to(compiled: &Compiled, handler: usize, entry: usize) {
    let routine = Routine::of(compiled.method).expect("it has template code");
    // SAFETY: both kinds of code do what the counter's word does, and we hold the registry's lock.
    unsafe { routine.redirect(compiled.word, handler) };
    if compiled.word == 0 {
        compiled.method.compiled.store(entry as u32, Release);
    }
}
