//! `-XX:CompileCommand`: orders about particular methods, such as `dontinline,java.util.*::get`.

use std::fmt;

use ch03_runtime::flag::FlagType;
use ch03_runtime::prelude::*;

/// What to do with a method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Exclude,
    CompileOnly,
    Inline,
    DontInline,
    Print,
}

/// An order, and the patterns for the methods that it is about.
#[derive(Clone)]
struct Command {
    text: String,
    order: Order,
    class: String,
    /// A name, perhaps with a descriptor.
    method: String,
}

/// All that the user has ordered.
#[derive(Clone)]
pub struct Commands(Vec<Command>);

/// Whether a name fits a pattern, which may have a `*` at either end.
fn fits(pattern: &str, name: &str) -> bool {
    let core = pattern.trim_matches('*');
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (true, true) => name.contains(core),
        (true, false) => name.ends_with(core),
        (false, true) => name.starts_with(core),
        (false, false) => name == core,
    }
}

impl FlagType for Commands {
    const NAME: &'static str = "ccstrlist";

    fn parse(text: &str) -> Option<Commands> {
        let (verb, pattern) = text.split_once([',', ' ']).unwrap_or((text, ""));
        let order = match verb.to_lowercase().as_str() {
            "quiet" => return Some(Commands::NONE),
            "exclude" => Order::Exclude,
            "compileonly" => Order::CompileOnly,
            "inline" => Order::Inline,
            "dontinline" => Order::DontInline,
            "print" => Order::Print,
            _ => return None,
        };
        let name = pattern.trim();
        let (class, method) = name.split_once("::").or_else(|| name.rsplit_once(['.', ',']))?;
        let (text, class, method) = (text.into(), class.replace('.', "/"), method.into());
        Some(Commands(vec![Command { text, order, class, method }]))
    }

    fn after(self, earlier: Commands) -> Commands {
        Commands([earlier.0, self.0].concat())
    }
}

impl fmt::Display for Commands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "))
    }
}

impl Commands {
    pub(crate) const NONE: Commands = Commands(Vec::new());

    fn all_for(&self, method: MethodRef) -> impl Iterator<Item = Order> {
        let names_it = move |it: &&Command| {
            let (name, descriptor) =
                it.method.split_at(it.method.find('(').unwrap_or(it.method.len()));
            fits(&it.class, method.class.name())
                && fits(name, method.name())
                && method.descriptor().starts_with(descriptor)
        };
        self.0.iter().filter(names_it).map(|it| it.order)
    }

    /// The last order that bears on inlining a method.
    pub(crate) fn order_for(&self, method: MethodRef) -> Option<Order> {
        self.all_for(method).filter(|it| !matches!(it, Order::CompileOnly | Order::Print)).last()
    }

    pub(crate) fn says(&self, order: Order, method: MethodRef) -> bool {
        self.all_for(method).any(|it| it == order)
    }

    /// Whether a method may be compiled at all.
    pub(crate) fn allows(&self, method: MethodRef) -> bool {
        let is_choosy = self.0.iter().any(|it| it.order == Order::CompileOnly);
        !self.says(Order::Exclude, method) && (!is_choosy || self.says(Order::CompileOnly, method))
    }
}
