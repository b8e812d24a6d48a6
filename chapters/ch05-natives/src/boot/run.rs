//! The life of a program on a booted VM: finding `main`, calling it, and shutting down.
//!
//! The library's `LauncherHelper` loads the main class and says what is wrong with it, so most of
//! `java`'s error messages are ours for nothing.

use std::ffi::OsString;
use std::process::ExitCode;

use ch02_classloader::dispatch::find_method;
use ch03_runtime::heap::Sizes;
use ch03_runtime::prelude::*;
use ch03_runtime::{StartError, flag};
use ch04_interpreter::launcher::{Launch, Program, Report};

use crate::jvm::properties::{platform_string, platform_strings};
use crate::jvm::thread;

const HELPER: &str = "sun/launcher/LauncherHelper";
static LOAD_MAIN: KnownMethod = KnownMethod::new(HELPER, "checkAndLoadMain", "");
static SHOW_SETTINGS: KnownMethod = KnownMethod::new(HELPER, "showSettings", "");
static LIST_MODULES: KnownMethod = KnownMethod::new(HELPER, "listModules", "()V");
static DESCRIBE_MODULE: KnownMethod = KnownMethod::new(HELPER, "describeModule", "");
static PRINT_VERSION: KnownMethod = KnownMethod::new("java/lang/VersionProps", "print", "(Z)V");
static SHUTDOWN: KnownMethod = KnownMethod::new("java/lang/Shutdown", "shutdown", "()V");
// The helper says which kind of `main` it found: JDK 21 in the first field, 25 in the second.
static MAIN_TYPE: KnownField<i32> = KnownField::new(HELPER, "mainType");
static NO_ARGUMENTS: KnownField<bool> = KnownField::new(HELPER, "noArgMain");

const OLD_SOURCE_LAUNCHER: &str = "com/sun/tools/javac/launcher/Main";
const SOURCE_LAUNCHER: &str = "com/sun/tools/javac/launcher/SourceLauncher";

// ANCHOR: run
pub(super) fn run(vm: VmBuilder, launch: Launch) -> Result<ExitCode, StartError> {
    vm.extensions.get_or_init(|| launch.clone()); // some system properties are made from it
    vm.run(move |t| {
        let outcome = launch.reports.iter().try_for_each(|report| print(t, report));
        let outcome = outcome.and_then(|()| call_main(t, &launch));
        shut_down(t);
        if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    })
}

/// Ends the main thread, waits for the others that are not daemons, and runs the shutdown hooks.
/// An exception that is pending goes to the thread's uncaught exception handler.
pub fn shut_down(t: &mut Thread) {
    thread::exit(t);
    // Others may be waiting to join `main`, so the waiting is done under another name. If the
    // heap is too full for that, it is too full for the hooks as well.
    let is_adopted = thread::adopt(t, Handle::NULL, Some("DestroyJavaVM"), false).is_ok();
    t.catch();
    thread::await_non_daemons(t);
    if is_adopted && SHUTDOWN.call(t, &[]).is_err() {
        t.catch();
    }
}
// ANCHOR_END: run

/// What `LauncherHelper` is to load: its number for the kind of program, and the name.
pub(crate) fn target(t: &Thread, program: &Program) -> (i32, OsString) {
    match program {
        Program::Class(name) => (1, name.clone()),
        Program::Jar(path) => (2, path.into()),
        Program::Module(name) => (3, name.clone()),
        Program::Source(_) => {
            let is_new = t.vm.image.find_class(SOURCE_LAUNCHER).is_some();
            let class = if is_new { SOURCE_LAUNCHER } else { OLD_SOURCE_LAUNCHER };
            (4, format!("jdk.compiler/{}", class.replace('/', ".")).into())
        }
    }
}

/// The arguments of `main`. The source launcher's first is the file.
pub(crate) fn arguments(launch: &Launch) -> Vec<OsString> {
    let file = match &launch.program {
        Some(Program::Source(file)) => Some(file.into()),
        _ => None,
    };
    file.into_iter().chain(launch.arguments.iter().cloned()).collect()
}

fn call_main(t: &mut Thread, launch: &Launch) -> Result<()> {
    let Some(program) = &launch.program else { return Ok(()) };
    let (mode, name) = target(t, program);
    let (name, to_stderr) = (platform_string(t, &name)?, true);
    let mirror = LOAD_MAIN.call(t, args![to_stderr, mode, name])?;
    let class = t.mirrored(mirror.get());
    if launch.dry_run {
        return Ok(());
    }
    let takes_arguments = main_takes_arguments(t)?;
    let main =
        require(t, class, "main", if takes_arguments { "([Ljava/lang/String;)V" } else { "()V" })?;
    let mut values = Vec::new();
    t.initialize(class)?;
    if !main.is_static() {
        let constructor = require(t, class, "<init>", "()V")?;
        values.push(t.construct(constructor, &[])?.into());
    }
    if takes_arguments {
        values.push(platform_strings(t, &arguments(launch))?.into());
    }
    t.invoke(main, &values).map(drop)
}

fn main_takes_arguments(t: &mut Thread) -> Result<bool> {
    let helper = LOAD_MAIN.get(t)?.class;
    let statics = t.mirror(helper)?;
    Ok(match (MAIN_TYPE.find(t), NO_ARGUMENTS.find(t)) {
        (Some(_), _) => MAIN_TYPE.get(t, statics) & 1 == 0,
        (_, Some(_)) => !NO_ARGUMENTS.get(t, statics),
        _ => true,
    })
}

fn require(t: &mut Thread, class: ClassRef, name: &str, descriptor: &str) -> Result<MethodRef> {
    find_method(&class, name, descriptor).ok_or_else(|| t.throw(errors::NO_SUCH_METHOD, name))
}

fn print(t: &mut Thread, report: &Report) -> Result<()> {
    match report {
        &Report::Version { to_stderr } => PRINT_VERSION.call(t, args![to_stderr]),
        Report::Settings(option) => {
            let (option, heap) = (t.new_string(option)?, Sizes::from_flags());
            let max = flag::MAX_HEAP_SIZE.chosen().map_or(0, |_| heap.max);
            let stack = flag::THREAD_STACK_SIZE.chosen().unwrap_or(0) << 10;
            let [initial, max, stack] = [heap.initial.unwrap_or(0), max, stack].map(|it| it as i64);
            SHOW_SETTINGS.call(t, args![true, option, initial, max, stack])
        }
        Report::Modules => LIST_MODULES.call(t, &[]),
        Report::Module(name) => {
            let name = platform_string(t, name)?;
            DESCRIBE_MODULE.call(t, args![name])
        }
    }
    .map(drop)
}
