//! Booting the class library: all that happens between the first bytecode and `main`.
//!
//! The library cannot start itself. `Thread`'s constructor wants a current thread, and `System`
//! leaves its streams null until it is told to make them. So the VM builds the first few objects
//! by hand, in an order that the library's authors agreed with HotSpot's, and then calls the three
//! methods that do the rest.

pub(crate) mod run;

use std::sync::atomic::Ordering::SeqCst;

use ch03_runtime::os;
use ch03_runtime::prelude::*;
use ch04_interpreter::launcher::Runner;
pub use run::shut_down;

use crate::jni;
use crate::jvm::{halt, thread};

const SYSTEM: &str = "java/lang/System";
const GROUP: &str = "java/lang/ThreadGroup";
const CONSTANTS: &str = "jdk/internal/misc/UnsafeConstants";

static SYSTEM_GROUP: KnownMethod = KnownMethod::new(GROUP, "<init>", "()V");
static CHILD_GROUP: KnownMethod =
    KnownMethod::new(GROUP, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
static PHASE_1: KnownMethod = KnownMethod::new(SYSTEM, "initPhase1", "()V");
static PHASE_2: KnownMethod = KnownMethod::new(SYSTEM, "initPhase2", "(ZZ)I");
static PHASE_3: KnownMethod = KnownMethod::new(SYSTEM, "initPhase3", "()V");
static ADDRESS_SIZE: KnownField<i32> = KnownField::new(CONSTANTS, "ADDRESS_SIZE0");
static PAGE_SIZE: KnownField<i32> = KnownField::new(CONSTANTS, "PAGE_SIZE");
static UNALIGNED_ACCESS: KnownField<bool> = KnownField::new(CONSTANTS, "UNALIGNED_ACCESS");

// ANCHOR: steps
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.extensions.get_or_init(|| Runner(run::run));
    vm.on_start(jni::load_runtime)
        .on_start(describe_the_machine)
        .on_start(make_the_main_thread)
        .on_start(make_properties_and_streams)
        .on_start(build_the_module_graph)
        .on_start(make_the_application_loader)
}
// ANCHOR_END: steps

fn initialize(t: &mut Thread, classes: &[&str]) -> Result<()> {
    classes.iter().try_for_each(|name| t.boot_class(name).and_then(|class| t.initialize(class)))
}

// ANCHOR: constants
/// `UnsafeConstants` sets its `static final` fields to zero, and expects the VM to overwrite them.
fn describe_the_machine(t: &mut Thread) -> Result<()> {
    let class = t.boot_class(CONSTANTS)?;
    t.initialize(class)?;
    let statics = t.mirror(class)?;
    ADDRESS_SIZE.set(t, statics, size_of::<usize>() as i32);
    PAGE_SIZE.set(t, statics, os::page_size() as i32);
    UNALIGNED_ACCESS.set(t, statics, true);
    Ok(())
}
// ANCHOR_END: constants

// ANCHOR: main_thread
fn make_the_main_thread(t: &mut Thread) -> Result<()> {
    initialize(t, &["java/lang/String", SYSTEM, "java/lang/Class"])?;
    let (system, name) = (SYSTEM_GROUP.call(t, &[])?, t.new_string("main")?);
    let group = CHILD_GROUP.call(t, args![system, name])?;
    thread::adopt(t, group.get(), Some("main"), false).map(drop)
}
// ANCHOR_END: main_thread

// ANCHOR: phases
fn make_properties_and_streams(t: &mut Thread) -> Result<()> {
    // Phase 1 takes for granted that these have registered themselves, or started their threads.
    initialize(t, &["java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer"])?;
    PHASE_1.call(t, &[]).map(drop)
}

fn build_the_module_graph(t: &mut Thread) -> Result<()> {
    let (to_stderr, with_stack_trace) = (false, false);
    if PHASE_2.call(t, args![to_stderr, with_stack_trace])?.get::<i32>() != 0 {
        halt::halt(1); // the library has said why
    }
    t.vm.modules.enforced.store(true, SeqCst);
    Ok(())
}

fn make_the_application_loader(t: &mut Thread) -> Result<()> {
    PHASE_3.call(t, &[]).map(drop)
}
// ANCHOR_END: phases
