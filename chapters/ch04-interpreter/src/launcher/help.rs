//! What `--help`, `--help-extra` and `-Xlog:help` print. The last two are made from what the
//! chapters have registered, so they cannot fall behind.

use std::fmt::Write;

use ch03_runtime::VmBuilder;

use super::{flags, log};

pub(super) const USAGE: &str = include_str!("usage.txt").trim_ascii_end();

pub(super) fn flags(vm: &VmBuilder) -> String {
    let mut text = String::new();
    for flag in flags::sorted(vm) {
        let value = flag.text();
        let default = if ["", "0"].contains(&&*value) { "".into() } else { format!("  [{value}]") };
        _ = writeln!(text, "-XX:{}{default}\n    {}", flags::spelling(flag), flag.help());
    }
    text + "\nA number may end in k, m, g or t. Defaults are in brackets."
}

pub(super) fn log(vm: &VmBuilder) -> String {
    let mut tag_sets: Vec<_> = vm.log_tags.iter().map(|set| set.replace(',', "+")).collect();
    tag_sets.sort();
    tag_sets.dedup();
    let decorators = log::DECORATORS.map(|[long, short]| format!("{long} ({short})"));
    format!(
        "-Xlog[:selections[:output[:decorators]]]\n\n\
         A selection is `all`, or tags joined by `+`. A final `*` allows further tags, and `=off`\n\
         turns the selection off again. Every event is at the level `info`.\n\n\
         Tag sets:\n    {}\n\
         Outputs:\n    stdout, stderr, file=NAME (%p is the process, %t the time)\n\
         Decorators:\n    {},\n    {}, none",
        tag_sets.join(", "),
        decorators[..6].join(", "),
        decorators[6..].join(", "),
    )
}
