//! The system properties that only the VM knows. `libjava` adds those about the OS and the user.

use std::env;
use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use ch03_runtime::flags;
use ch03_runtime::prelude::*;
use ch04_interpreter::launcher::{Launch, Program};

use crate::boot::run;
use crate::jni;

flags! { FLAGS:
    MAX_DIRECT_MEMORY_SIZE: usize = "MaxDirectMemorySize", 0,
        "The most bytes that direct buffers may take; by default as many as the heap.";
}

/// Where HotSpot looks for native libraries, and then where Debian's build of it does.
const LIBRARY_PATH: &str = "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib:\
                            /usr/lib/x86_64-linux-gnu/jni:/usr/lib/x86_64-linux-gnu:/usr/lib/jni";

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.with_flags(FLAGS)
}

/// Whether a property says what this VM is, which no `-D` can change.
fn is_fixed(name: &str) -> bool {
    ["java.vm.name", "java.vm.vendor", "java.vm.version", "jdk.debug"].contains(&name)
        || name.starts_with("java.vm.specification.")
}

/// Every property, in order. A later one replaces an earlier one, so the user's come last.
fn properties(t: &Thread) -> Vec<(&str, OsString)> {
    let home = t.vm.jdk.home();
    let library_path = env::var_os("LD_LIBRARY_PATH").into_iter().chain([LIBRARY_PATH.into()]);
    let mode = t.vm.compiler.patience().map_or("interpreted mode", |_| "mixed mode");
    let mut all = vec![
        ("java.home", home.into()),
        ("sun.boot.library.path", home.join("lib").into()),
        ("java.library.path", library_path.collect::<Vec<_>>().join(":".as_ref())),
        ("java.class.path", "".into()),
        ("java.vm.name", "Siphon".into()),
        ("java.vm.vendor", "Siphon".into()),
        ("java.vm.version", env!("CARGO_PKG_VERSION").into()),
        ("java.vm.info", mode.into()),
        ("java.vm.specification.name", "Java Virtual Machine Specification".into()),
        ("java.vm.specification.vendor", "Oracle Corporation".into()),
        ("java.vm.specification.version", t.vm.jdk.feature().to_string().into()),
        ("jdk.debug", "release".into()),
    ];
    if t.vm.compiler.patience().is_some() {
        all.push(("sun.management.compiler", "Siphon Tiered Compilers".into()));
    }
    if let Some(bytes) = MAX_DIRECT_MEMORY_SIZE.chosen() {
        all.push(("sun.nio.MaxDirectMemorySize", bytes.to_string().into()));
    }
    if let Some(launch) = t.vm.extensions.get::<Launch>() {
        all.push(("java.class.path", launch.class_path.clone()));
        all.push(("sun.java.launcher", "SUN_STANDARD".into()));
        all.extend(java_command(t).map(|command| ("sun.java.command", command)));
        if let Some(Program::Source(_)) = launch.program {
            all.push(("sun.java.launcher.mode", "source".into()));
        }
    }
    let given = t.vm.options.properties.iter().filter(|(name, _)| !is_fixed(name));
    all.extend(given.map(|(name, value)| (&**name, value.clone())));
    all
}

/// The program's name and its arguments, if the launcher was given any.
pub fn java_command(t: &Thread) -> Option<OsString> {
    let launch = t.vm.extensions.get::<Launch>()?;
    let name = run::target(t, launch.program.as_ref()?).1;
    Some([vec![name], run::arguments(launch)].concat().join(" ".as_ref()))
}

/// Decodes bytes from the OS as the library will encode them again, which is by the locale.
pub(crate) fn platform_string(t: &mut Thread, text: &OsStr) -> Result<Handle> {
    match text.to_str().filter(|text| text.is_ascii()) {
        Some(text) => t.new_string(text),
        None => jni::decode_by_locale(t, &CString::new(text.as_bytes()).unwrap_or_default()),
    }
}

/// A `String[]` of [platform strings](platform_string).
pub(crate) fn platform_strings(t: &mut Thread, texts: &[impl AsRef<OsStr>]) -> Result<Handle> {
    let string = t.boot_class("java/lang/String")?;
    t.array_of_objects(string, texts, |t, text| platform_string(t, text.as_ref()))
}

exports! {
    /// Names and values, alternating.
    fn JVM_GetProperties(t) -> Handle {
        let pairs = properties(t).into_iter().flat_map(|(name, value)| [name.into(), value]);
        let texts: Vec<OsString> = pairs.collect();
        platform_strings(t, &texts)
    }

    /// The options that the VM was started with. The source launcher passes some on to javac.
    fn JVM_GetVmArguments(t) -> Handle {
        let vm = t.vm;
        platform_strings(t, &vm.options.arguments)
    }
}
