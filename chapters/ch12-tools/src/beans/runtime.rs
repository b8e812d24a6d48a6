//! The beans that are only a few numbers: the runtime, class loading and compilation.

use ch03_runtime::event::{ClassLoaded, ClassUnloaded};
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::event::GC;

use crate::stats::{self, Stats};

pub(super) const MANAGEMENT: &str = "sun/management/VMManagementImpl";

type Gauge = fn(&Thread) -> i64;

const CLASS_TAGS: &[&str] = &[ClassLoaded::TAGS, ClassUnloaded::TAGS];

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    // ANCHOR: numbers
    let numbers: [(_, Gauge); _] = [
        ("getStartupTime", |t| stats::start_time(t.vm)),
        ("getUptime0", |t| t.vm.started.elapsed().as_millis() as i64),
        ("getTotalClassCount", |_| Stats::lock().loaded_classes as i64),
        ("getUnloadedClassCount", |_| Stats::lock().unloaded_classes as i64),
        ("getTotalCompileTime", |_| Stats::lock().compilers.time().as_millis() as i64),
    ];
    let vm = numbers.into_iter().fold(vm, |vm, (name, read)| {
        vm.native(MANAGEMENT, name, move |t: &mut Thread| Ok(read(t)))
    });
    // ANCHOR_END: numbers
    vm.native(MANAGEMENT, "initOptionalSupportFields", support_everything)
        .native(MANAGEMENT, "getProcessId", |_: &mut Thread| Ok(std::process::id() as i32))
        .native(MANAGEMENT, "getVerboseGC", |t: &mut Thread| Ok(is_verbose(t, "-verbose:gc", GC)))
        .native(MANAGEMENT, "getVerboseClass", |t: &mut Thread| {
            Ok(is_verbose(t, "-verbose:class", CLASS_TAGS[0]))
        })
        .native(
            "sun/management/MemoryImpl",
            "setVerboseGC",
            |t: &mut Thread, _: Handle, is_on: bool| set_verbose(t, "-verbose:gc", &[GC], is_on),
        )
        .native(
            "sun/management/ClassLoadingImpl",
            "setVerboseClass",
            |t: &mut Thread, is_on: bool| set_verbose(t, "-verbose:class", CLASS_TAGS, is_on),
        )
}

/// Each feature that a VM may leave out has a static field, such as `gcNotificationSupport`.
fn support_everything(t: &mut Thread) -> Result<()> {
    let class = t.boot_class(MANAGEMENT)?;
    let statics = t.mirror(class)?;
    let features =
        class.fields.pointers().filter(|it| it.is_static() && it.ty == BasicType::Boolean);
    features
        .filter(|it| it.name().ends_with("Support"))
        .for_each(|it| t.object(statics).set_field(it, true));
    Ok(())
}

fn is_given(t: &Thread, option: &str) -> bool {
    t.vm.options.arguments.iter().any(|it| it == option)
}

fn is_verbose(t: &Thread, option: &str, tags: &str) -> bool {
    is_given(t, option) || Stats::lock().verbose.contains(&tags)
}

/// The log that the command line set up is the launcher's, and stays as it is.
fn set_verbose(t: &Thread, option: &str, tags: &[&'static str], is_on: bool) -> Result<()> {
    let verbose = &mut Stats::lock().verbose;
    verbose.retain(|it| !tags.contains(it));
    verbose.extend(tags.iter().filter(|_| is_on && !is_given(t, option)));
    Ok(())
}
