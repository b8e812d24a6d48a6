//! The launcher's half of the command line: which program to run, on which JDK, and where its
//! classes are. Any other option is the VM's, and goes to `options.rs`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ch02_classloader::{ClassPath, Jdk, expand_wildcards};
use ch03_runtime::VmBuilder;

use super::words::{self, Words, name_and_value, strip};
use super::{Launch, Program, Report, Stop, complain, help, options, say};

/// The options that take a value, and what `java` calls the value when it is missing.
const WITH_VALUE: [(&[&str], &str); 7] = [
    (&["--class-path", "-classpath", "-cp"], "class path specification"),
    (&["--module-path", "-p", "--upgrade-module-path"], "module path specification"),
    (&["--module", "-m", "--describe-module", "-d"], "module name"),
    (
        &[
            "--add-modules",
            "--limit-modules",
            "--add-exports",
            "--add-opens",
            "--add-reads",
            "--patch-module",
            "--enable-native-access",
        ],
        "modules to be specified",
    ),
    (&["--source"], "source version"),
    (&["--jdk"], "the folder of a JDK"),
    (&["--report", "--trace"], "the name of a file"),
];

/// The command line, as far as it has been read.
#[derive(Default)]
struct Command {
    launch: Launch,
    vm_options: Vec<OsString>,
    jdk: Option<PathBuf>,
    class_path: Option<OsString>,
    is_jar: bool,
    is_source: bool,
    /// Whether an option has asked for something instead of a program.
    is_complete: bool,
}

/// Reads the command line, and sets the builder up as it says.
pub(super) fn parse(
    vm: VmBuilder,
    arguments: impl Iterator<Item = OsString>,
) -> Result<(VmBuilder, Launch), Stop> {
    let inherited = words::from_variable("JDK_JAVA_OPTIONS", "NOTE: ")?;
    let mut command = Command::default();
    let mut words = Words::new(inherited);
    command.read(&vm, &mut words)?;
    if command.launch.program.is_some() || command.is_jar {
        let message = "Error: Cannot specify main class in environment variable JDK_JAVA_OPTIONS";
        return Err(Stop::Usage(message.into()));
    }
    let mut words = Words::new(with_shebang_split(arguments));
    command.read(&vm, &mut words)?;
    command.launch.arguments = words.rest();
    command.finish(vm)
}

/// A script that starts with `#!siphon --source 17` gives us all of that line as one argument.
fn with_shebang_split(mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let first = arguments.next();
    match first.as_ref().and_then(|it| it.to_str()).filter(|it| it.starts_with("--source ")) {
        Some(line) => line.split_whitespace().map(Into::into).chain(arguments).collect(),
        None => first.into_iter().chain(arguments).collect(),
    }
}

impl Command {
    /// Reads options, up to and including the name of the program.
    fn read(&mut self, vm: &VmBuilder, words: &mut Words) -> Result<(), Stop> {
        while self.launch.program.is_none()
            && let Some(word) = words.next()?
        {
            let (name, attached) = name_and_value(&word);
            let wanted = WITH_VALUE.iter().find(|(names, _)| names.contains(&&*name));
            match wanted.filter(|_| attached.is_none() || name.starts_with("--")) {
                Some((_, what)) => {
                    let value = attached.map_or_else(|| words.next(), |it| Ok(Some(it.into())))?;
                    let is_path = what.starts_with("class path");
                    let value = value.filter(|value| is_path || !value.is_empty());
                    let missing = || Stop::Usage(format!("Error: {name} requires {what}"));
                    self.option_with_value(&name, value.ok_or_else(missing)?)?;
                }
                None if name == "--disable-@files" => words.expands_files = false,
                None if name.starts_with('-') => self.option(vm, word)?,
                None => self.launch.program = Some(self.program_named(word)),
            }
        }
        Ok(())
    }

    fn program_named(&self, name: OsString) -> Program {
        let path = Path::new(&name);
        if self.is_jar {
            Program::Jar(name.into())
        } else if self.is_source || path.extension() == Some("java".as_ref()) && path.exists() {
            Program::Source(name.into())
        } else {
            Program::Class(name)
        }
    }

    fn option_with_value(&mut self, name: &str, value: OsString) -> Result<(), Stop> {
        match name {
            "--class-path" | "-classpath" | "-cp" => self.class_path = Some(value),
            "--jdk" => self.jdk = Some(value.into()),
            "--describe-module" | "-d" => self.only(Report::Module(value)),
            "--module" | "-m" => {
                self.refuse_with_source(name)?;
                let module = value.to_string_lossy();
                self.pass("-Djdk.module.main", module.split('/').next().unwrap_or_default());
                self.launch.program = Some(Program::Module(value));
            }
            "--source" => {
                self.is_source = true;
                self.pass("-Djdk.internal.javac.source", value);
            }
            "-p" => self.pass("--module-path", value),
            _ => self.pass(name, value),
        }
        Ok(())
    }

    fn option(&mut self, vm: &VmBuilder, word: OsString) -> Result<(), Stop> {
        let name = word.to_string_lossy();
        let version = Report::Version { to_stderr: !name.starts_with("--") };
        match &*name {
            "-jar" => {
                self.refuse_with_source("-jar")?;
                self.is_jar = true;
            }
            "--help" | "-help" | "-h" | "-?" | "--help-extra" | "-X" => {
                let is_extra = matches!(&*name, "--help-extra" | "-X");
                let text = if is_extra { help::flags(vm) } else { help::USAGE.into() };
                if name.starts_with("--") {
                    say(text)
                } else {
                    complain(text)
                }
                return Err(Stop::Done);
            }
            "-version" | "--version" => self.only(version),
            "-showversion" | "--show-version" => self.launch.reports.push(version),
            "--list-modules" => self.only(Report::Modules),
            "--dry-run" => self.launch.dry_run = true,
            "--show-module-resolution" => self.pass("-Djdk.module.showModuleResolution", "true"),
            "--validate-modules" => {
                self.is_complete = true;
                self.pass("-Djdk.module.validation", "true");
            }
            "-Xdiag" => self.pass("-Dsun.java.launcher.diag", "true"),
            _ if name.starts_with("-XshowSettings") => {
                self.launch.reports.insert(0, Report::Settings(name.into()));
            }
            _ => match strip(&word, "-Djava.class.path=") {
                Some(path) => self.class_path = Some(path.into()),
                None => self.vm_options.push(word),
            },
        }
        Ok(())
    }

    fn only(&mut self, report: Report) {
        self.launch.reports.push(report);
        self.is_complete = true;
    }

    /// Hands an option to the VM, which knows only the form `name=value`.
    fn pass(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.vm_options.push([name.as_ref(), value.as_ref()].join("=".as_ref()));
    }

    fn refuse_with_source(&self, name: &str) -> Result<(), Stop> {
        let refusal = || Stop::Usage(format!("Error: Option {name} is not allowed with --source"));
        if self.is_source { Err(refusal()) } else { Ok(()) }
    }

    fn finish(mut self, mut vm: VmBuilder) -> Result<(VmBuilder, Launch), Stop> {
        if self.is_complete {
            self.launch.program = None;
        }
        let given = self.class_path.take().or_else(|| env::var_os("CLASSPATH"));
        self.launch.class_path = match &self.launch.program {
            None if self.is_jar && !self.is_complete => {
                return Err(Stop::Usage("Error: -jar requires jar file specification".into()));
            }
            Some(Program::Jar(jar)) => manifest(jar).map(|_| jar.into())?,
            Some(Program::Class(_) | Program::Source(_)) if given.is_none() && !self.is_source => {
                ".".into()
            }
            _ => given.map(with_wildcards_expanded).unwrap_or_default(),
        };
        if let Some(Program::Source(_)) = self.launch.program {
            self.pass("--add-modules", "ALL-DEFAULT");
        }
        let jdk = Jdk::find(self.jdk.as_deref());
        vm.options.jdk = Some(jdk.map_err(|error| Stop::Usage(format!("Error: {error}")))?);

        let first = words::from_variable("JAVA_TOOL_OPTIONS", "")?;
        let last = words::from_variable("_JAVA_OPTIONS", "")?;
        let vm = options::apply(vm, [first, self.vm_options, last].concat())?;
        if self.launch.program.is_none() && !self.is_complete {
            return Err(Stop::Usage(help::USAGE.into()));
        }
        Ok((vm, self.launch))
    }
}

fn with_wildcards_expanded(path: OsString) -> OsString {
    if !path.as_encoded_bytes().contains(&b'*') {
        return path;
    }
    let entries: Vec<OsString> = expand_wildcards(path).into_iter().map(Into::into).collect();
    entries.join(":".as_ref())
}

/// The text of a jar's manifest. A jar without one cannot be run.
pub(super) fn manifest(jar: &Path) -> Result<String, Stop> {
    let fail = |why| Stop::Usage(format!("Error: {why} jarfile {}", jar.display()));
    std::fs::File::open(jar).map_err(|_| fail("Unable to access"))?;
    let path = ClassPath::new([jar]).ok().filter(|_| jar.is_file());
    let found = path.and_then(|path| Some(path.find_file("META-INF/MANIFEST.MF").ok()??.bytes));
    found.map(|it| String::from_utf8_lossy(&it).into()).ok_or_else(|| fail("Invalid or corrupt"))
}
