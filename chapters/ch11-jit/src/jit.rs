//! What the compilers share, and the seam through which the rest of the VM reaches them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use ch03_runtime::Vm;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::{Compiler, Patience};
use ch03_runtime::thread::World;
use parking_lot::Mutex;

use crate::cache::CodeCache;
use crate::command::Commands;
use crate::flags;
use crate::hierarchy::Hierarchy;
use crate::policy::POLICY;
use crate::queue::Queue;
use crate::registry::Registry;
use crate::runtime::class_cache::ClassCaches;
use crate::runtime::stubs::Stubs;

/// The compilers' state. No thread reaches a safepoint while it holds any of these locks.
#[derive(Default)]
pub(crate) struct Jit {
    pub(crate) queue: Queue,
    pub(crate) hierarchy: Mutex<Hierarchy>,
    pub(crate) class_caches: ClassCaches,
    commands: OnceLock<Commands>,
    /// A program with nothing hot never needs these, and one that cannot have them is interpreted.
    code: OnceLock<Option<(Stubs, Mutex<Registry>)>>,
    last_id: AtomicU32,
    /// Until the library has booted, what is hot is code that will not run again.
    pub(crate) has_booted: AtomicBool,
}

impl Jit {
    pub(crate) fn of(vm: &Vm) -> &Jit {
        vm.extensions.get_or_default()
    }

    /// Makes the code cache, if there is none yet, and says whether there is one now.
    pub(crate) fn start(&self) -> bool {
        let make = || {
            let cache = CodeCache::new(flags::RESERVED_CODE_CACHE_SIZE.get());
            let mut cache = cache
                .inspect_err(|it| eprintln!("Siphon warning: no code cache, so no compiling: {it}"))
                .ok()?;
            Some((Stubs::install(&mut cache)?, Mutex::new(Registry::new(cache))))
        };
        self.code.get_or_init(make).is_some()
    }

    fn code(&self) -> Option<&(Stubs, Mutex<Registry>)> {
        self.code.get()?.as_ref()
    }

    pub(crate) fn stubs(&self) -> &Stubs {
        &self.code().expect("something has been compiled").0
    }

    pub(crate) fn registry(&self) -> &Mutex<Registry> {
        &self.code().expect("something has been compiled").1
    }

    pub(crate) fn commands(&self) -> &Commands {
        self.commands.get_or_init(|| flags::COMPILE_COMMAND.get())
    }

    pub(crate) fn next_id(&self) -> u32 {
        self.last_id.fetch_add(1, Relaxed) + 1
    }

    pub(crate) fn is_overridden(&self, method: MethodRef) -> bool {
        self.hierarchy.lock().is_overridden(method)
    }
}

/// The [`Compiler`] that has four tiers.
pub struct Tiers;

impl Compiler for Tiers {
    fn patience(&self) -> Option<Patience> {
        POLICY.patience()
    }

    fn hot(&self, t: &mut Thread, method: MethodRef, word: usize) {
        let jit = Jit::of(t.vm);
        if jit.has_booted.load(Relaxed) || !flags::USE_INTERPRETER.get() {
            jit.hot(t, method, word);
        }
    }

    fn linking(&self, t: &mut Thread, class: ClassRef) {
        if POLICY.top_tier == 4 {
            Jit::of(t.vm).linking(t, class);
        }
    }

    fn unloading(&self, world: &World<'_>, dead: &[LoaderRef]) {
        let (jit, dead) = (Jit::of(world.current().vm), rustc_hash::FxHashSet::from_iter(dead));
        let is_dead = |loader: LoaderRef| dead.contains(&loader);
        jit.queue.forget(is_dead);
        jit.hierarchy.lock().forget(is_dead);
        jit.class_caches.forget(|class| is_dead(class.loader));
        jit.code().inspect(|(_, registry)| registry.lock().forget(world, &is_dead));
    }
}
