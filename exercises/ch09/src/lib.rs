//! What chapter 9's exercises share: a VM to try them on, and a way to give it flags.

use ch03_runtime::prelude::*;

/// Runs a test in a process of its own, which is also where `vm` is called.
pub fn on(vm: impl FnOnce() -> VmBuilder, test: fn(&mut Thread) -> Result<()>) {
    jdk_samples::isolated(|| ch03_runtime::lab::run(vm(), test).expect("the VM runs"));
}

/// Sets the flags in a lab's file, which has `//` comments, and options as `java` takes them.
pub fn obey(vm: &VmBuilder, file: &str) {
    let lines = file.lines().map(|line| line.split("//").next().unwrap_or_default());
    for option in lines.flat_map(str::split_whitespace) {
        let setting = option.strip_prefix("-XX:").and_then(|it| match it.split_at_checked(1)? {
            ("+", name) => Some((name, "true")),
            ("-", name) => Some((name, "false")),
            _ => it.split_once('='),
        });
        let setting = setting.or(option.strip_prefix("-Xmn").map(|size| ("NewSize", size)));
        let is_set = setting.is_some_and(|(name, value)| {
            let flag = vm.flags.iter().find(|flag| flag.name() == name);
            flag.is_some_and(|flag| flag.set_text(value))
        });
        assert!(is_set, "this VM does not understand {option}");
    }
}
