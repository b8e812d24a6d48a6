//! What chapter 11's exercises share: a way to make some Java hot, and to look at its graphs.

#[path = "../../../chapters/ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;
pub mod sketch;

use std::collections::BTreeMap;
use std::panic;

use ch03_runtime::prelude::*;
use ch11_jit::events::Watcher;
use ch11_jit::ir::{BlockId, Flow, Graph, Op};
use ch11_jit::passes::{Pass, Pipeline};
use parking_lot::Mutex;

/// With these, a method is compiled at the same call in every run. The JDK's own are left alone, so
/// that a faulty pass breaks only the test. `warm` must not inline what it is there to make hot.
const FLAGS: &str = "BackgroundCompilation=false \
    CompileCommand=compileonly,Main*::* CompileCommand=exclude,*::warm";
/// Enough calls to take a method through tier 3 and into tier 4.
const WARM_UP: i32 = 7000;

/// The latest graph of each method, by its name.
static GRAPHS: Mutex<BTreeMap<String, Graph>> = Mutex::new(BTreeMap::new());

/// The VM so far, with some flags of the form `Name=value`.
pub fn vm(flags: &str) -> VmBuilder {
    let vm = ch11_jit::vm();
    for setting in FLAGS.split_whitespace().chain(flags.split_whitespace()) {
        let (name, value) = setting.split_once('=').expect("a flag has a value");
        let flag = vm.flags.iter().find(|flag| flag.name() == name);
        assert!(flag.is_some_and(|flag| flag.set_text(value)), "cannot set {setting}");
    }
    vm.extensions.get_or_init(|| {
        Watcher(Box::new(|method, _, graph| {
            GRAPHS.lock().insert(method.name().into(), graph.clone());
        }))
    });
    vm
}

/// Gives a VM one more pass, just before the one that is called `next`.
pub fn with_pass(vm: VmBuilder, pass: fn(&mut Graph), next: &str) -> VmBuilder {
    let Pipeline(mut passes) = Pipeline::default();
    let place = passes.iter().position(|it| it.0 == next).expect("there is such a pass");
    passes.insert(place, Pass("yours", pass, None));
    vm.extensions.get_or_init(|| Pipeline(passes));
    vm
}

/// The class `Main`, in a running VM.
pub struct Main<'t> {
    t: &'t mut Thread,
    class: ClassRef,
}

/// Compiles some Java and runs a test on it, in a process of its own, which is where `vm` is called.
pub fn on(vm: impl FnOnce() -> VmBuilder, source: &str, test: impl FnOnce(Main) + Send + 'static) {
    jdk_samples::isolated(|| {
        // A pass panics on the compiler's thread, and the test would wait for that for ever.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            report(info);
            std::process::exit(101);
        }));
        lab::boot(vm(), Some(&jdk_samples::compile(source)), |t| {
            lab::load(t, "Main").map(|class| test(Main { t, class }))
        });
    });
}

impl Main<'_> {
    /// Calls a static method. If that throws, the error is the exception and its trace.
    pub fn attempt(&mut self, name: &str, arguments: &[Value]) -> Result<Value, String> {
        let method = self.class.methods().find(|method| method.name() == name);
        let method = method.unwrap_or_else(|| panic!("Main has no method {name}"));
        let result = self.t.initialize(self.class).and_then(|()| self.t.invoke(method, arguments));
        result.map_err(|_| self.t.describe(self.t.catch()))
    }

    /// Calls a static method that is not expected to throw.
    pub fn call(&mut self, name: &str, arguments: &[Value]) -> Value {
        self.attempt(name, arguments).unwrap_or_else(|trace| panic!("{trace}"))
    }

    /// Calls `warm(0)`, `warm(1)` and so on, until all that it calls has been optimised.
    pub fn warm_up(&mut self) {
        (0..WARM_UP).for_each(|round| _ = self.call("warm", &[round.into()]));
    }
}

/// The graph of a method, as the last pass left it.
pub fn graph_of(method: &str) -> Graph {
    let graph = GRAPHS.lock().get(method).cloned();
    graph.unwrap_or_else(|| panic!("{method} has not reached tier 4"))
}

/// The operations in some of a graph's blocks.
pub fn ops_in(graph: &Graph, blocks: &[BlockId]) -> Vec<Op> {
    blocks.iter().flat_map(|&block| &graph[block].body).map(|&id| graph[id].op).collect()
}

/// The operations in all of them.
pub fn ops(graph: &Graph) -> Vec<Op> {
    ops_in(graph, &Flow::of(graph).order)
}
