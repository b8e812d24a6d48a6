//! The VM's half of the command line. Most options turn into a system property, which the class
//! library reads, or into a [flag](super::flags), which some chapter reads.

use std::ffi::{OsStr, OsString};

use ch02_classloader::ClassPath;
use ch03_runtime::VmBuilder;
use ch03_runtime::flag::{self, FlagType};

use super::flags::{self, Verdict};
use super::log::Log;
use super::words::{name_and_value, strip};
use super::{Assertions, Stop, complain, help, say};

/// Options that are only another name for a property. One whose property ends in a dot may be
/// repeated, and is numbered from 0.
const PROPERTIES: [(&str, &str); 11] = [
    ("--module-path", "jdk.module.path"),
    ("--upgrade-module-path", "jdk.module.upgrade.path"),
    ("--limit-modules", "jdk.module.limitmods"),
    ("--add-modules", "jdk.module.addmods."),
    ("--add-exports", "jdk.module.addexports."),
    ("--add-opens", "jdk.module.addopens."),
    ("--add-reads", "jdk.module.addreads."),
    ("--patch-module", "jdk.module.patch."),
    ("--enable-native-access", "jdk.module.enable.native.access."),
    ("--illegal-native-access", "jdk.module.illegal.native.access"),
    ("--sun-misc-unsafe-memory-access", "sun.misc.unsafe.memory.access"),
];

/// Options that are only another name for a longer one. What follows the name is kept.
const SYNONYMS: [(&str, &str); 21] = [
    ("-Xmx", "-XX:MaxHeapSize="),
    ("-Xms", "-XX:InitialHeapSize="),
    ("-Xmn", "-XX:NewSize="),
    ("-Xrs", "-XX:+ReduceSignalUsage"),
    ("-Xint", "-XX:-UseCompiler"),
    ("-Xmixed", "-XX:+UseInterpreter"),
    ("-Xcomp", "-XX:-UseInterpreter"),
    ("-Xbatch", "-XX:-BackgroundCompilation"),
    ("-Xnoclassgc", "-XX:-ClassUnloading"),
    ("-Xcheck:jni", "-XX:+CheckJNICalls"),
    ("-Xloggc:", "-Xlog:gc:file="),
    ("-verbose:gc", "-Xlog:gc"),
    ("-XX:+PrintGCDetails", "-Xlog:gc,gc+start,gc+heap,gc+phases"),
    ("-XX:+PrintGC", "-Xlog:gc"),
    ("-XX:+PrintTenuringDistribution", "-Xlog:gc+age"),
    ("-verbose:class", "-Xlog:class+load"),
    ("-verbose:module", "-Xlog:module+load"),
    ("-verbose:jni", "-Xlog:jni+resolve"),
    ("--report=", "-XX:ReportFile="),
    ("--trace=", "-XX:TraceFile="),
    ("-noverify", "-Xverify:none"),
];

/// Options that a program would miss if we ignored them, and what each needs.
const REFUSED: [(&str, &str); 7] = [
    ("-javaagent:", "agents"),
    ("-agentlib:", "agents"),
    ("-agentpath:", "agents"),
    ("-Xrun", "agents"),
    ("-Xshare:on", "class data sharing"),
    ("-Xshare:dump", "class data sharing"),
    ("-splash:", "splash screens"),
];

const SMALLEST_HEAP: usize = 2 << 20;
const SMALLEST_STACK: usize = 136 << 10;
const LARGEST_STACK: usize = 1 << 30;

struct Settings {
    vm: VmBuilder,
    log: Log,
    assertions: Assertions,
    boot_path: Vec<OsString>,
    /// The options that tune something which Siphon does not have.
    ignored: Vec<String>,
}

/// Applies each option to the builder, in order.
pub(super) fn apply(vm: VmBuilder, options: Vec<OsString>) -> Result<VmBuilder, Stop> {
    let (log, assertions, boot_path, ignored) = Default::default();
    let mut settings = Settings { vm, log, assertions, boot_path, ignored };
    let is_lenient = options.iter().any(|it| it == "-XX:+IgnoreUnrecognizedVMOptions");
    for option in &options {
        let given = option.to_string_lossy();
        match settings.take(&spelled_out(option), &given)? {
            Verdict::Obeyed => {}
            Verdict::Ignored => settings.ignored.push(given.to_string()),
            Verdict::Unknown(_) if is_lenient => {}
            Verdict::Unknown(message) => return Err(Stop::Option(message)),
        }
        settings.vm.options.arguments.push(given.into());
    }
    settings.finish()
}

fn spelled_out(option: &OsStr) -> OsString {
    let option = if option == "-verbose" { "-verbose:class".as_ref() } else { option };
    let longer = |(short, long): (&str, &'static str)| {
        let rest =
            strip(option, short).filter(|rest| rest.is_empty() || long.ends_with(['=', ':']));
        Some([OsStr::new(long), rest?])
    };
    SYNONYMS.into_iter().find_map(longer).map_or(option.into(), OsString::from_iter)
}

/// Whether a property is how a module option reaches the library, and so not for `-D` to set.
fn is_reserved(property: &str) -> bool {
    let mut names = PROPERTIES.iter().map(|(_, name)| name.trim_end_matches('.'));
    property.starts_with("jdk.module.")
        && names.any(|name| {
            property.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
}

impl Settings {
    /// Applies one option, which the user spelled as `given`.
    fn take(&mut self, option: &OsStr, given: &str) -> Result<Verdict, Stop> {
        let (name, value) = name_and_value(option);
        let text = option.to_string_lossy();
        if let Some(property) = name.strip_prefix("-D") {
            if is_reserved(property) {
                return Ok(Verdict::Ignored);
            }
            self.vm.options.properties.push((property.into(), value.unwrap_or_default().into()));
        } else if let Some((_, property)) = PROPERTIES.iter().find(|(it, _)| *it == name)
            && let Some(value) = value
        {
            self.set_property(property, value)?;
        } else if let Some(setting) = text.strip_prefix("-XX:") {
            return flags::set(&self.vm, setting, given);
        } else if text == "-Xlog:help" {
            say(help::log(&self.vm));
            return Err(Stop::Done);
        } else if text == "-Xlog" || text.starts_with("-Xlog:") {
            let ignored = self.log.configure(option, &self.vm.log_tags)?;
            self.ignored.extend(ignored.iter().map(|part| format!("-Xlog:{part}")));
        } else if let Some(size) = text.strip_prefix("-Xss") {
            let bytes = usize::parse(size).filter(|&bytes| bytes <= LARGEST_STACK);
            let invalid = || Stop::Option(format!("Invalid thread stack size: {given}"));
            flag::THREAD_STACK_SIZE.set(bytes.ok_or_else(invalid)?.div_ceil(1024));
        } else if let Some(path) = strip(option, "-Xbootclasspath/a:") {
            self.boot_path.push(path.into());
        } else if let Some(which) = text.strip_prefix("-Xverify") {
            set_verification(which, given)?;
        } else if let Some((_, what)) = REFUSED.iter().find(|(it, _)| text.starts_with(it)) {
            return Err(Stop::Option(format!("Siphon does not have {what}: {given}")));
        } else if !self.assertions.take(&text) {
            return Ok(self.switch(&text));
        }
        Ok(Verdict::Obeyed)
    }

    fn switch(&mut self, option: &str) -> Verdict {
        match option {
            "--enable-preview" => self.vm.options.enable_preview = true,
            "--finalization=enabled" => self.vm.options.disable_finalization = false,
            "--finalization=disabled" => self.vm.options.disable_finalization = true,
            // These are so already: there is one VM, and it shares nothing.
            "-server" | "-Xshare:off" | "-Xshare:auto" => {}
            "-client" | "-Xdebug" | "-Xfuture" => return Verdict::Ignored,
            _ if option.starts_with("--illegal-access=") => return Verdict::Ignored,
            _ => return Verdict::Unknown(format!("Unrecognized option: {option}")),
        }
        Verdict::Obeyed
    }

    fn set_property(&mut self, property: &str, value: &OsStr) -> Result<(), Stop> {
        let options = &mut self.vm.options;
        let mut name = property.to_owned();
        if property.ends_with('.') {
            let earlier = options.properties.iter().filter(|(it, _)| it.starts_with(property));
            name += &earlier.count().to_string();
        }
        options.properties.push((name, value.into()));
        // The library patches the modules of its own loaders, but the bootstrap loader is ours.
        if property == "jdk.module.patch." {
            let (module, path) = name_and_value(value);
            let Some(path) = path else {
                say("Missing '=' in --patch-module specification");
                return Err(Stop::Usage(super::NO_VM.into()));
            };
            options.patches.push((module, open(path)?));
        }
        Ok(())
    }

    fn finish(self) -> Result<VmBuilder, Stop> {
        let Settings { mut vm, log, assertions, boot_path, ignored } = self;
        check_sizes()?;
        if !ignored.is_empty() {
            let ignored = ignored.join(" ");
            complain(format_args!("Siphon warning: Ignoring what Siphon does not have: {ignored}"));
        }
        if !boot_path.is_empty() {
            let path = boot_path.join(":".as_ref());
            vm.options.boot_path = open(&path)?;
            vm.options.properties.push(("jdk.boot.class.path.append".into(), path));
        }
        vm.extensions.get_or_init(|| assertions);
        if flags::PRINT_FLAGS_FINAL.get() {
            say(flags::table(&vm));
        }
        Ok(if log.is_silent() { vm } else { vm.sink(log) })
    }
}

fn open(path: &OsStr) -> Result<ClassPath, Stop> {
    ClassPath::new(std::env::split_paths(path)).map_err(|error| Stop::Start(error.to_string()))
}

fn set_verification(which: &str, given: &str) -> Result<(), Stop> {
    let (local, remote) = match which {
        "" | ":all" => (true, true),
        ":remote" => (false, true),
        ":none" => (false, false),
        _ => return Err(Stop::Option(format!("Unrecognized verification option: {given}"))),
    };
    flag::BYTECODE_VERIFICATION_LOCAL.set(local);
    flag::BYTECODE_VERIFICATION_REMOTE.set(remote);
    Ok(())
}

fn check_sizes() -> Result<(), Stop> {
    let max = flag::MAX_HEAP_SIZE.chosen().unwrap_or(usize::MAX);
    let stack = flag::THREAD_STACK_SIZE.get().saturating_mul(1024);
    if (1..SMALLEST_STACK).contains(&stack) {
        let least = SMALLEST_STACK >> 10;
        let message = "The Java thread stack size specified is too small. Specify at least";
        Err(Stop::Option(format!("\n{message} {least}k")))
    } else if max < SMALLEST_HEAP {
        Err(Stop::Start("Too small maximum heap".into()))
    } else if flag::INITIAL_HEAP_SIZE.get() > max {
        let message = "Initial heap size set to a larger value than the maximum heap size";
        Err(Stop::Start(message.into()))
    } else {
        Ok(())
    }
}
