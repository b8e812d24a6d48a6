//! One compilation from start to end, for each of the two compilers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ch03_runtime::prelude::*;
use ch04_interpreter::form::Target;
use ch04_interpreter::launcher::contain;
use ch04_interpreter::threaded::routine::Role;

use crate::build::{Built, build};
use crate::command::Order;
use crate::events::{Compilation, Outcome, Watcher};
use crate::ir::Graph;
use crate::jit::Jit;
use crate::lower::Backend;
use crate::passes::Pipeline;
use crate::policy::POLICY;
use crate::profile::Dossier;
use crate::queue::Task;
use crate::runtime::compiled::{Compiled, Needs};
use crate::runtime::stubs::DOOR;
use crate::source::{Source, bytes_of};
use crate::{flags, report, template};

/// The bytes of bytecode beyond which a method is *huge*. A step takes about two.
const HUGE: usize = 8000;
const FULL: &str = "code cache is full";
const STALE: &str = "concurrent class loading";

impl Jit {
    /// Gives a method template code for one of the tiers 1 to 3, unless it has that already.
    pub(crate) fn make_template(&self, t: &mut Thread, method: MethodRef, tier: u8) {
        let (mut registry, dossier) = (self.registry().lock(), Dossier::of(&method));
        let is_wanted = dossier.tier.load(Relaxed) != tier && !registry.is_full();
        let Some(source) = is_wanted.then(|| Source::of(method)).flatten() else { return };
        let template = template::compile(t, &source, tier, self.stubs());
        let counters = (0..source.words.len()).filter(|&word| is_counter(&source, word));
        dossier.profile().inspect(|profile| counters.for_each(|word| POLICY.wind(profile, word)));
        let outcome = Outcome::Installed(template.code.len());
        let mut event = Compilation { id: self.next_id(), method, tier, loop_bci: None, outcome };
        match registry.install_template(&source, &template) {
            Some(address) => {
                dossier.tier.store(tier, Relaxed);
                report::code(t.vm, &event, address, &template.code);
            }
            None => event.outcome = Outcome::Skipped(FULL.into()),
        }
        report::compilation(t.vm, event, &[]);
        drop(registry);
        self.sweep_if_due(t);
    }

    /// Does one of the queue's tasks.
    pub(crate) fn optimize(&self, t: &mut Thread, backend: &mut Backend, task: Task) {
        let (method, word) = task;
        t.get(method.class.loader.object()).map(|loader| loader.keep_alive().handle());
        let source = Source::of(method).expect("it has template code");
        let header = (word > 0).then(|| source.words[word].step);
        let (loop_bci, has_loops) =
            (header.map(|it| source.step(it).origin.bci), loops(&source).next().is_some());
        let outer_word = header.map_or(0, |header| outer_counter(&source, header));
        let outcome = Outcome::MadeNotEntrant;
        let mut event = Compilation { id: self.next_id(), method, tier: 4, loop_bci, outcome };

        let size = header.map_or(bytes_of(method), |header| 2 * source.loop_at(header).count());
        let built = match size > HUGE && flags::DONT_COMPILE_HUGE_METHODS.get() {
            true => Err("huge method".into()),
            false if self.registry().lock().is_full() => Err(FULL.into()),
            false => contain(|| build(t, source, header).map_err(String::from)).flatten(),
        };
        let mut decisions = Vec::new();
        let installed = built.and_then(|mut built| {
            decisions = std::mem::take(&mut built.decisions);
            self.finish(t, backend, built, &event, (word, outer_word))
        });
        let may_retry = installed.as_ref().is_err_and(|why| why == FULL || why == STALE);
        let is_hopeless = installed.is_err() && !may_retry;
        if is_hopeless && !has_loops {
            self.make_template(t, method, 1); // no more use will be made of its profile
        }
        event.outcome = installed.map_or_else(Outcome::Skipped, Outcome::Installed);
        report::compilation(t.vm, event, &decisions);
        let mut registry = self.registry().lock();
        registry.report_withdrawn(t.vm);
        self.queue.settle(task, is_hopeless || registry.has(task));
        drop(registry);
        self.sweep_if_due(t);
    }

    /// Takes a graph through the passes and Cranelift, and installs it. Returns its size.
    fn finish(
        &self,
        t: &mut Thread,
        backend: &mut Backend,
        Built { mut graph, needs, .. }: Built,
        event: &Compilation,
        (word, outer_word): (usize, usize),
    ) -> Result<usize, String> {
        let (vm, id, method) = (t.vm, event.id, event.method);
        let broken = method.class.loader.arena.alloc(AtomicU32::new(0));
        let is_fragile = !needs.leaves.is_empty() || flags::DEOPTIMIZE_A_LOT.get() > 0;
        let is_shown = flags::PRINT_IDEAL.get() && self.commands().says(Order::Print, method);
        let watch = |pass, graph: &Graph| {
            is_shown.then(|| report::say(format_args!("--- {method}: after {pass}\n{graph}")));
            vm.extensions.get::<Watcher>().inspect(|watcher| watcher.0(method, pass, graph));
        };
        // None of this looks at the heap, so no collection need wait for it.
        let lower = || {
            vm.extensions.get_or_default::<Pipeline>().run(&mut graph, watch);
            backend.compile(&graph, self.stubs(), is_fragile.then_some(broken))
        };
        let lowered = t.blocking(|| contain(lower)).flatten();
        if word == 0 && lowered.is_ok() {
            Dossier::of(&method).nodes.store(graph.size() as u32, Relaxed);
        }

        let (mut hierarchy, mut registry) = (self.hierarchy.lock(), self.registry().lock());
        let placed = lowered.and_then(|(code, tables)| {
            let is_stale = needs.leaves.iter().any(|&leaf| hierarchy.is_overridden(leaf));
            (!is_stale).then_some(()).ok_or(STALE)?;
            let with_door = |start| [self.stubs().door(start + DOOR), code.clone()].concat();
            let range = registry.place(DOOR + code.len(), with_door).ok_or(FULL)?;
            report::code(vm, event, range.start + DOOR, &code);
            Ok((range, tables))
        });
        let (code, tables) = placed.inspect_err(|_| needs.release(&|_| false))?;
        let (regret, departures, size) = (AtomicU32::new(0), AtomicU32::new(0), code.len());
        let loop_bci = event.loop_bci;
        let compiled = Compiled {
            id,
            method,
            word,
            loop_bci,
            code,
            tables,
            needs,
            broken,
            outer_word,
            regret,
            departures,
        };
        let compiled = Arc::new(compiled);
        hierarchy.add(&compiled);
        registry.install(compiled);
        Ok(size)
    }

    fn sweep_if_due(&self, t: &mut Thread) {
        if self.registry().lock().wants_sweep() {
            t.stop_the_world(|world| self.registry().lock().sweep(world));
        }
    }
}

impl Needs {
    /// Gives back the roots of code that will never run again.
    pub(crate) fn release(&self, is_dead: &dyn Fn(LoaderRef) -> bool) {
        let roots = self.roots.iter().filter(|(loader, _)| !is_dead(*loader));
        roots.for_each(|(loader, root)| loader.roots.remove(*root));
    }
}

pub(crate) fn is_counter(source: &Source, word: usize) -> bool {
    matches!(source.words[word].role, Role::CallCounter | Role::LoopCounter)
}

/// The word of each loop's counter, and the step at which the loop starts.
fn loops(source: &Source) -> impl DoubleEndedIterator<Item = (usize, Target)> {
    let counters = source.words.iter().enumerate().filter(|it| it.1.role == Role::LoopCounter);
    counters.map(|(index, word)| (index, word.step))
}

/// The counter of the innermost loop that is around this one, or else the method's.
fn outer_counter(source: &Source, header: Target) -> usize {
    let is_around =
        |&(_, other): &(usize, Target)| other < header && source.loop_at(other).contains(&header);
    loops(source).rfind(is_around).map_or(0, |it| it.0)
}
