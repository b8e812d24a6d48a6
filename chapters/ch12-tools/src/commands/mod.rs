//! The *diagnostic commands*: all that `jcmd` can ask for, under HotSpot's names.

pub(crate) mod java;
pub(crate) mod line;

use std::fmt::Write;

use ch03_runtime::Vm;
use ch03_runtime::heap::Cause;
use ch03_runtime::prelude::*;
use line::Form::{Required, Switch, Valued};
use line::{Arguments, Parameter};

use crate::dump::histogram::histogram;
use crate::dump::{Order, dump_heap};
use crate::memory::{Memory, Names};
use crate::settings::{self, Origin};
use crate::threads::text::thread_dump;

/// What to print, or why the command failed.
pub(crate) type Answer = Result<String, String>;

pub(crate) struct Command {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// What it costs the program.
    pub(crate) impact: &'static str,
    pub(crate) parameters: &'static [Parameter],
    run: fn(&mut Thread, &Arguments) -> Answer,
}

const LOW: &str = "Low";
const STACKS: &str = "Medium: stops every thread, for a time that depends on their stacks";
const HEAP: &str = "High: stops every thread, for a time that depends on the live heap";

macro_rules! commands {
    ($(
        $name:literal $impact:ident $help:literal
        [$($form:ident $key:literal $about:literal),*] $run:expr;
    )*) => {
        pub(crate) static COMMANDS: &[Command] = &[$(Command {
            name: $name,
            help: $help,
            impact: $impact,
            parameters: &[$(Parameter { name: $key, help: $about, form: $form }),*],
            run: $run,
        }),*];
    };
}

commands! {
    // ANCHOR: commands
    "GC.class_histogram" HEAP "Counts the objects of each class."
        [Switch "-all" "Does not collect first."]
        |t, given| Ok(histogram(t, !given.is_on("-all")));
    "GC.finalizer_info" LOW "Counts the objects that are waiting to be finalized." []
        java::finalizer_info;
    "GC.heap_dump" HEAP "Writes the heap to a new file, in HPROF."
        [Required "filename" "The file.", Switch "-all" "Does not collect first.",
         Valued "-gz" "Compresses it, at a level from 1 to 9."]
        |t, given| heap_dump(t, given.text("filename"), !given.is_on("-all"), given.text("-gz"));
    "GC.heap_info" LOW "Says how full each part of the memory is." []
        |t, _| Ok(heap_summary(t.vm));
    // ANCHOR_END: commands
    "GC.run" HEAP "Collects the whole heap." []
        collect;
    "GC.run_finalization" LOW "Calls System.runFinalization." []
        java::run_finalization;
    "ManagementAgent.start_local" LOW "Starts the JMX agent, for clients on this machine." []
        java::start_local_agent;
    "ManagementAgent.status" LOW "Says whether the JMX agent is running, and where." []
        java::agent_status;
    "Thread.print" STACKS "Prints every thread's stack, and any deadlock."
        [Switch "-l" "Also finds the java.util.concurrent locks, by walking the heap."]
        |t, given| Ok(thread_dump(t, given.is_on("-l")));
    "VM.classloader_stats" STACKS "Counts the classes of each loader." []
        loader_stats;
    "VM.command_line" LOW "Prints the arguments that the VM was started with." []
        command_line;
    "VM.flags" LOW "Prints the flags that are not at their defaults."
        [Switch "-all" "Prints every flag."]
        flags;
    "VM.set_flag" LOW "Changes a manageable flag."
        [Required "name" "The flag.", Required "value" "Its new value."]
        |t, it| settings::set(t.vm, it.text("name"), it.text("value")).map(|()| String::new());
    "VM.system_properties" LOW "Prints the system properties." []
        |t, _| java::system_properties(t);
    "VM.uptime" LOW "Prints the time since the VM started." []
        |t, _| Ok(format!("{:.3} s\n", t.vm.started.elapsed().as_secs_f64()));
    "VM.version" LOW "Prints the versions of the VM and of its library." []
        |t, _| Ok(format!("Siphon version {}\nJDK {}\n", crate::VERSION, t.vm.jdk.feature()));
}

/// Runs each line as a command.
pub(crate) fn execute(t: &mut Thread, lines: &str) -> Answer {
    let run = |line: &str| match &line::words(line)?[..] {
        [] => Ok(String::new()),
        [name, rest @ ..] if name == "help" => help(rest.first().filter(|it| !it.starts_with('-'))),
        [name, rest @ ..] => {
            let command = find(name)?;
            (command.run)(t, &Arguments::parse(command.parameters, rest)?)
        }
    };
    lines.lines().map(run).collect()
}

pub(crate) fn find(name: &str) -> Result<&'static Command, String> {
    let unknown = || format!("Unknown diagnostic command '{name}'. Try 'help'.");
    COMMANDS.iter().find(|command| command.name == name).ok_or_else(unknown)
}

fn help(name: Option<&String>) -> Answer {
    let Some(name) = name else {
        let names: String = COMMANDS.iter().flat_map(|command| [command.name, "\n"]).collect();
        let more = "For more information about a specific command use 'help <command>'.";
        return Ok(format!("The following commands are available:\n{names}help\n\n{more}\n"));
    };
    let Command { help, impact, parameters, .. } = find(name)?;
    let mut text = format!("{name}\n{help}\n\nImpact: {impact}\n");
    for Parameter { name, help, form } in *parameters {
        _ = writeln!(
            text,
            "\t{name} : {}{help}",
            if *form == Required { "" } else { "[optional] " }
        );
    }
    Ok(text)
}

fn collect(t: &mut Thread, _: &Arguments) -> Answer {
    t.vm.collector.collect(t, Cause::Inspection);
    Ok(String::new())
}

pub(crate) fn heap_dump(t: &mut Thread, file: &str, collect: bool, gzip: &str) -> Answer {
    let level = gzip.parse().ok().filter(|level| (1..=9).contains(level));
    if level.is_none() && !gzip.is_empty() {
        return Err(format!("Compression level out of range (1-9): {gzip}"));
    }
    let outcome = dump_heap(t, &Order { path: file.as_ref(), collect, gzip: level })?;
    Ok(format!("Dumping heap to {file} ...\n{outcome}\n"))
}

/// How full each pool is.
pub(crate) fn heap_summary(vm: &Vm) -> String {
    let (memory, mut text) = (Memory::now(vm), format!("Heap ({})\n", vm.collector.name()));
    for (pool, name) in Names::of(vm).pools.into_iter().rev() {
        let usage = memory.of(pool);
        let [used, committed, max] = [usage.used, usage.committed, usage.max].map(|it| it >> 10);
        _ = writeln!(text, " {name:<18} used {used}K, committed {committed}K, max {max}K");
    }
    text
}

fn flags(t: &mut Thread, given: &Arguments) -> Answer {
    let all = settings::all(t.vm).into_iter();
    Ok(match given.is_on("-all") {
        true => all.fold("[Global flags]".to_owned(), |text, it| text + "\n" + &it.line()),
        false => {
            all.filter(|it| it.origin != Origin::Default).map(|it| it.spelling() + " ").collect()
        }
    } + "\n")
}

fn command_line(t: &mut Thread, _: &Arguments) -> Answer {
    let launch = t.vm.extensions.get::<ch04_interpreter::launcher::Launch>();
    let path = launch.map(|it| it.class_path.to_string_lossy()).unwrap_or_default();
    let (arguments, command) = (t.vm.options.arguments.join(" "), crate::java_command(t));
    let start = format!("VM Arguments:\njvm_args: {arguments}\njava_command: {command}\n");
    Ok(format!("{start}java_class_path (initial): {path}\n"))
}

fn loader_stats(t: &mut Thread, _: &Arguments) -> Answer {
    t.stop_the_world(|world| {
        let (t, mut text) = (world.current(), "Classes  Hidden  Loader\n".to_owned());
        let mut classes = t.vm.classes();
        classes.retain(|class| class.file().is_some());
        for group in classes.chunk_by(|a, b| a.loader == b.loader) {
            let hidden = group.iter().filter(|class| class.is_hidden).count();
            _ = writeln!(text, "{:7} {hidden:7}  {}", group.len(), group[0].loader.describe(t));
        }
        Ok(text + &format!("{:7} in all\n", classes.len()))
    })
}
