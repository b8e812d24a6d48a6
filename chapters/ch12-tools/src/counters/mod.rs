//! The performance counters, which `jps` and `jstat` read without the VM's knowing.
//!
//! One thread copies the [`Stats`] into a file twenty times a second. It sleeps first, so a
//! program that ends at once never makes the file.

pub mod file;

use std::convert::Infallible;
use std::ffi::OsString;
use std::io;
use std::io::ErrorKind::{Interrupted, NotFound, PermissionDenied, ReadOnlyFilesystem};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ch03_runtime::heap::{Generations, Usage};
use ch03_runtime::{Thread, Vm};
use ch05_natives::jvm::thread::census;
use file::Reading::{Bytes, Events, Number, Text, Ticks};
use file::{Counter, Published, Reading};

use crate::memory::{Memory, PauseKind, Pool};
use crate::stats::{self, Stats};
use crate::{DISABLE_ATTACH_MECHANISM, PERF_DATA_SAMPLING_INTERVAL, system};

/// Starts the thread that keeps the file.
pub(crate) fn start(vm: &'static Vm) {
    let interval = Duration::from_millis(PERF_DATA_SAMPLING_INTERVAL.get().max(1) as u64);
    let sample = move || {
        std::thread::sleep(interval);
        // As one of the VM's threads, it never sees the heap in the middle of a pause.
        let (Some(path), Ok(mut attached)) = (path(), vm.attach()) else { return };
        attached.thread().exempt_from_stress();
        let Err(error) = keep(attached.thread(), &path, interval);
        // The VM is ending, or has no `/tmp` to write in. Neither is worth a word.
        if !matches!(error.kind(), Interrupted | NotFound | PermissionDenied | ReadOnlyFilesystem) {
            crate::warn(format_args!("jps and jstat will not find this VM: {error}"));
        }
    };
    _ = std::thread::Builder::new().name("Counters".into()).spawn(sample);
}

fn path() -> Option<PathBuf> {
    let folder = OsString::from_iter(["hsperfdata_".into(), system::user_name()?]);
    Some(Path::new(system::MEETING_PLACE).join(folder).join(std::process::id().to_string()))
}

// ANCHOR: keep
fn keep(t: &mut Thread, path: &Path, interval: Duration) -> io::Result<Infallible> {
    let (constants, first) = (constants(t), variables(t.vm));
    let file = t.blocking(|| Published::create(path, &constants, &first))?;
    loop {
        let readings = variables(t.vm);
        t.blocking(|| {
            file.update(&readings);
            std::thread::sleep(interval);
        });
    }
}
// ANCHOR_END: keep

/// A list of counters that is being made.
#[derive(Default)]
struct List(Vec<Counter>);

impl List {
    fn add<const N: usize>(&mut self, prefix: &str, readings: [(&str, Reading); N]) {
        let named = |(name, reading)| Counter { name: format!("{prefix}.{name}"), reading };
        self.0.extend(readings.map(named));
    }

    fn add_space(&mut self, prefix: &str, Usage { used, committed, max }: Usage) {
        self.add(
            prefix,
            [("used", Bytes(used)), ("capacity", Bytes(committed)), ("maxCapacity", Bytes(max))],
        );
    }
}

fn constants(t: &Thread) -> Vec<Counter> {
    let (mut list, vm) = (List::default(), t.vm);
    // Of 64 digits, the first says whether tools may attach.
    let capabilities = format!("{:0<64}", u8::from(!DISABLE_ATTACH_MECHANISM.get()));
    let (command, arguments) = (crate::java_command(t), vm.options.arguments.join(" "));
    list.add("sun.rt", [("javaCommand", Text(command)), ("jvmCapabilities", Text(capabilities))]);
    list.add("sun.rt", [("createVmBeginTime", Number(stats::start_time(vm)))]);
    list.add("java.rt", [("vmArgs", Text(arguments)), ("vmFlags", Text(String::new()))]);
    list.add("java.property.java", [("home", Text(vm.jdk.home().display().to_string()))]);
    list.add(
        "java.property.java.vm",
        [("name", Text("Siphon".into())), ("version", Text(crate::VERSION.into()))],
    );
    list.add("sun.os.hrt", [("frequency", Number(1_000_000_000))]);
    // No class comes from a shared archive, but `jstat` adds these in.
    list.add(
        "java.cls",
        [("sharedLoadedClasses", Events(0)), ("sharedUnloadedClasses", Events(0))],
    );
    list.add("sun.cls", [("sharedLoadedBytes", Bytes(0)), ("sharedUnloadedBytes", Bytes(0))]);
    let oldest = ch08_gc_algorithms::MAX_TENURING_THRESHOLD.get() as i64;
    list.add(
        "sun.gc.policy",
        [("name", Text(vm.collector.name().into())), ("maxTenuringThreshold", Number(oldest))],
    );
    list.0
}

fn variables(vm: &Vm) -> Vec<Counter> {
    let (mut list, memory, threads) = (List::default(), Memory::now(vm), census());
    let stats = Stats::lock();
    let ticks = |time: Duration| Ticks(time.as_nanos() as i64);
    let number = |count: usize| Number(count as i64);

    list.add("sun.os.hrt", [("ticks", ticks(vm.started.elapsed()))]);
    list.add(
        "java.threads",
        [("started", number(threads.started)), ("live", number(threads.live))],
    );
    list.add(
        "java.threads",
        [("livePeak", number(threads.peak)), ("daemon", number(threads.daemons))],
    );

    let (loaded, unloaded, freed) =
        (stats.loaded_classes, stats.unloaded_classes, stats.unloaded_bytes);
    list.add(
        "java.cls",
        [("loadedClasses", Events(loaded)), ("unloadedClasses", Events(unloaded))],
    );
    list.add(
        "sun.cls",
        [("loadedBytes", Bytes(memory.metaspace + freed)), ("unloadedBytes", Bytes(freed))],
    );

    let compilers = &stats.compilers;
    list.add("java.ci", [("totalTime", ticks(compilers.time()))]);
    list.add(
        "sun.ci",
        [("totalCompiles", Events(compilers.done)), ("totalBailouts", Events(compilers.failed))],
    );
    let (last, failed) = (&compilers.last, &compilers.last_failed);
    list.add(
        "sun.ci",
        [("lastMethod", Text(last.method.clone())), ("lastType", Number(last.kind.into()))],
    );
    list.add(
        "sun.ci",
        [("lastSize", Bytes(last.size)), ("lastFailedType", Number(failed.kind.into()))],
    );
    list.add("sun.ci", [("lastFailedMethod", Text(failed.method.clone()))]);

    for (index, pauses) in stats.pauses.iter().enumerate() {
        let readings = [("invocations", Events(pauses.count)), ("time", ticks(pauses.time))];
        list.add(&format!("sun.gc.collector.{index}"), readings);
    }
    let cause = stats.last_pause(&PauseKind::ALL[..2]).map_or("No GC", |pause| pause.cause);
    // `cause` is that of the pause in progress, and this thread does not run in one.
    list.add("sun.gc", [("lastCause", Text(cause.into())), ("cause", Text("No GC".into()))]);
    list.add_space("sun.gc.metaspace", memory.of(Pool::Metaspace));
    add_generations(&mut list, &memory, &stats.initial.unwrap_or(memory));
    list.0
}

/// Generation 0 is the young one, whose spaces are Eden and the survivors. The old has one space.
fn add_generations(list: &mut List, now: &Memory, initial: &Memory) {
    let spaces = |memory: &Memory| match memory.generations {
        Some(Generations { eden, survivors: [first, second], old }) => {
            [vec![eden, first, second], vec![old]]
        }
        None => [vec![], vec![memory.heap]],
    };
    for (index, (spaces, first)) in spaces(now).into_iter().zip(spaces(initial)).enumerate() {
        let prefix = format!("sun.gc.generation.{index}");
        let capacity = |spaces: &[Usage]| Bytes(spaces.iter().map(|it| it.committed).sum());
        let max = spaces.iter().map(|it| it.max).sum::<usize>().min(now.heap.max);
        list.add(
            &prefix,
            [
                ("capacity", capacity(&spaces)),
                ("minCapacity", capacity(&first)),
                ("maxCapacity", Bytes(max)),
            ],
        );
        for (index, space) in spaces.into_iter().enumerate() {
            list.add_space(&format!("{prefix}.space.{index}"), space);
        }
    }
}
