//! The `-XX` options. One that some chapter has declared is obeyed. Of HotSpot's others, one that
//! only tunes is ignored with a warning, and one whose absence a program would notice is refused.

use std::fmt::Write;

use ch03_runtime::flag::AnyFlag;
use ch03_runtime::{VmBuilder, flags};

use super::Stop;

flags! { FLAGS:
    PRINT_FLAGS_FINAL: bool = "PrintFlagsFinal", false,
        "Prints the value of every flag before the VM starts.";
    IGNORE_UNRECOGNIZED: bool = "IgnoreUnrecognizedVMOptions", false,
        "Skips the options that neither Siphon nor HotSpot knows.";
}

/// What became of an option that did not stop the launcher outright.
pub(super) enum Verdict {
    Obeyed,
    /// It tunes something that Siphon does not have.
    Ignored,
    /// Nobody knows it, and this is what to say.
    Unknown(String),
}

/// The words in one section of `hotspot.txt`.
pub(super) fn hotspot_names(section: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("hotspot.txt").lines().filter(|line| !line.starts_with('#'));
    let lines = lines.skip_while(move |&line| line != section).skip(1);
    lines.take_while(|line| !line.starts_with('[')).flat_map(str::split_whitespace)
}

/// Applies `+Name`, `-Name` or `Name=value`. The user wrote it as `given`.
// ANCHOR: set
pub(super) fn set(vm: &VmBuilder, setting: &str, given: &str) -> Result<Verdict, Stop> {
    let unsigned = setting.strip_prefix(['+', '-']).unwrap_or(setting);
    let (name, value) = unsigned.split_once(['=', ':']).unwrap_or((unsigned, ""));
    let Some(flag) = vm.flags.iter().find(|flag| flag.name() == name) else {
        return judge_foreign(vm, setting, name);
    };
    let problem = match (flag.type_name() == "bool", unsigned != setting) {
        (true, false) => "Missing +/- setting for VM option",
        (false, true) => "Unexpected +/- setting in VM option",
        (true, true) if name == unsigned => {
            flag.set_text(if setting.starts_with('+') { "true" } else { "false" });
            return Ok(Verdict::Obeyed);
        }
        (false, false) if name != unsigned && flag.set_text(value) => return Ok(Verdict::Obeyed),
        _ => "Improperly specified VM option",
    };
    // ANCHOR_END: set
    Err(Stop::Option(match name {
        "MaxHeapSize" if unsigned == setting => format!("Invalid maximum heap size: {given}"),
        "InitialHeapSize" if unsigned == setting => format!("Invalid initial heap size: {given}"),
        _ => format!("{problem} '{unsigned}'"),
    }))
}

/// Decides about a flag that no chapter has declared.
fn judge_foreign(vm: &VmBuilder, setting: &str, name: &str) -> Result<Verdict, Stop> {
    let is_in = |section| hotspot_names(section).any(|it| it == setting || it == name);
    if is_in("[so already]") {
        return Ok(Verdict::Obeyed);
    }
    if is_in("[refused]") {
        let message = "changes what a program does, and Siphon does not have it";
        return Err(Stop::Option(format!("VM option '{setting}' {message}")));
    }
    if is_in("[flags]") {
        return Ok(Verdict::Ignored);
    }
    let mut message =
        format!("Unrecognized VM option '{}'", setting.trim_start_matches(['+', '-']));
    let ours = vm.flags.iter().map(|flag| (flag.name(), spelling(*flag)));
    let theirs = hotspot_names("[flags]").map(|name| (name, name.to_owned()));
    let distance = |known: &str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
    let candidates = ours.chain(theirs).map(|(known, spelling)| (distance(known), spelling));
    let nearest = candidates.min_by_key(|(distance, _)| *distance);
    if let Some((_, spelling)) = nearest.filter(|(distance, _)| distance * 3 <= name.len()) {
        _ = write!(message, "\nDid you mean '{spelling}'?");
    }
    Ok(Verdict::Unknown(message))
}

/// How to write a flag, after `-XX:`.
pub(super) fn spelling(flag: &dyn AnyFlag) -> String {
    match flag.type_name() {
        "bool" => format!("(+/-){}", flag.name()),
        _ => format!("{}=<value>", flag.name()),
    }
}

/// Every flag, by name.
pub(super) fn sorted(vm: &VmBuilder) -> Vec<&'static dyn AnyFlag> {
    let mut flags = vm.flags.clone();
    flags.sort_by_key(|flag| flag.name());
    flags
}

/// What `-XX:+PrintFlagsFinal` prints, in HotSpot's columns.
pub(super) fn table(vm: &VmBuilder) -> String {
    let mut table = "[Global flags]".to_owned();
    for flag in sorted(vm) {
        let origin = if flag.is_chosen() { "command line" } else { "default" };
        table += "\n";
        table += &line(flag.type_name(), flag.name(), &flag.text(), ["product", origin]);
    }
    table
}

/// One line of a table of flags.
pub fn line(ty: &str, name: &str, value: &str, [kind, origin]: [&str; 2]) -> String {
    format!("{ty:>9} {name:<40} = {value:<41} {{{kind}}} {{{origin}}}")
}
