//! The flags as `jinfo` and the diagnostic bean see them: all can be read, and a few changed.
//!
//! Most flags are read once, as the VM starts, so changing one later would only make it lie. A
//! *manageable* flag is one that is read each time that it matters.

use ch03_runtime::Vm;
use ch03_runtime::flag::{AnyFlag, MAX_HEAP_SIZE};
use ch03_runtime::heap::Sizes;
use parking_lot::Mutex;

use crate::MANAGEABLE;

/// HotSpot's flags for what is always so here. Libraries that measure objects ask for them.
const FACTS: [(&str, &str, &str); 4] = [
    ("UseCompressedOops", "bool", "true"),
    ("UseCompressedClassPointers", "bool", "true"),
    ("CompactStrings", "bool", "true"),
    ("ObjectAlignmentInBytes", "size_t", "8"),
];

/// The flags that a tool has changed.
static CHANGED: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// One flag, as it is now.
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) type_name: &'static str,
    pub(crate) value: String,
    pub(crate) origin: Origin,
    pub(crate) is_manageable: bool,
}

/// Where a flag's value came from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Default,
    CommandLine,
    /// The VM worked it out.
    Ergonomic,
    Management,
}

impl Setting {
    fn of(vm: &Vm, flag: &dyn AnyFlag) -> Setting {
        let (name, mut value) = (flag.name(), flag.text());
        let origin = if CHANGED.lock().contains(&name) {
            Origin::Management
        } else if flag.is_chosen() {
            Origin::CommandLine
        } else if name == MAX_HEAP_SIZE.name() {
            value = Sizes::from_flags().max.to_string();
            Origin::Ergonomic
        } else {
            Origin::Default
        };
        // The VM sets the flag of the collector that it picks.
        let is_given = || vm.options.arguments.iter().any(|it| it.contains(name));
        let is_picked = origin == Origin::CommandLine && name.ends_with("GC") && !is_given();
        let origin = if is_picked { Origin::Ergonomic } else { origin };
        let is_manageable = MANAGEABLE.iter().any(|it| it.name() == name);
        Setting { name, type_name: flag.type_name(), value, origin, is_manageable }
    }

    /// As one would write it on a command line.
    pub(crate) fn spelling(&self) -> String {
        match (self.type_name, &*self.value) {
            ("bool", "true") => format!("-XX:+{}", self.name),
            ("bool", _) => format!("-XX:-{}", self.name),
            (_, value) => format!("-XX:{}={value}", self.name),
        }
    }

    /// As `-XX:+PrintFlagsFinal` would show it.
    pub(crate) fn line(&self) -> String {
        let kind = if self.is_manageable { "manageable" } else { "product" };
        let origin = ["default", "command line", "ergonomic", "management"][self.origin as usize];
        ch04_interpreter::launcher::flag_line(
            self.type_name,
            self.name,
            &self.value,
            [kind, origin],
        )
    }
}

/// Every flag, by name.
pub(crate) fn all(vm: &Vm) -> Vec<Setting> {
    let facts = FACTS.map(|(name, type_name, value)| {
        let (value, origin) = (value.into(), Origin::Default);
        Setting { name, type_name, value, origin, is_manageable: false }
    });
    let mut all: Vec<_> = vm.flags.iter().map(|&flag| Setting::of(vm, flag)).chain(facts).collect();
    all.sort_by_key(|setting| setting.name);
    all
}

/// One flag.
pub(crate) fn get(vm: &Vm, name: &str) -> Result<Setting, String> {
    all(vm).into_iter().find(|it| it.name == name).ok_or_else(|| format!("no such flag '{name}'"))
}

// ANCHOR: set
/// Changes a flag, if it is manageable.
pub(crate) fn set(vm: &Vm, name: &str, value: &str) -> Result<(), String> {
    let Some(flag) = MANAGEABLE.iter().find(|flag| flag.name() == name) else {
        return get(vm, name).and(Err(format!("flag '{name}' cannot be changed")));
    };
    let value = match (flag.type_name(), value) {
        ("bool", "1") => "true",
        ("bool", "0") => "false",
        _ => value,
    };
    if !flag.set_text(value) {
        return Err(format!("flag '{name}' is a {}, which '{value}' is not", flag.type_name()));
    }
    CHANGED.lock().push(flag.name());
    Ok(())
}
// ANCHOR_END: set
