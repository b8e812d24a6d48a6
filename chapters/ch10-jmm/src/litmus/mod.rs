//! Litmus tests: programs so small that every way of running them can be listed.
//!
//! `parse.rs` reads one, `explore.rs` runs it in every way that a model of memory allows, and
//! `java.rs` turns it into a Java program that counts what a real machine does.

mod explore;
mod java;
mod parse;

pub use explore::{Model, Outcomes};

macro_rules! classics {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../litmus/", $name, ".txt")))),*]
    };
}

/// The names and texts of the tests that come with the crate.
pub const CLASSICS: [(&str, &str); 5] = classics! {
    "lost-update" "store-buffering" "message-passing" "unsafe-publication" "double-checked-locking"
};

/// A variable, as an index into [`Test::variables`]. Each is an `int` that starts at zero.
pub type Variable = usize;

/// Who can use a variable, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Only this thread.
    Local(usize),
    /// Any thread, as a plain field.
    Plain,
    /// Any thread, as a volatile field.
    Volatile,
}

// ANCHOR: op
/// One line of a thread. None touches more than one shared variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// `local = shared`
    Load(Variable, Variable),
    /// `shared = local + constant`, where the local is optional.
    Store(Variable, Option<Variable>, i32),
    /// `if local == constant {`, with the line of its `}`.
    If(Variable, i32, usize),
    /// The `}` of an `if`.
    EndIf,
    /// `synchronized {`. A test has one lock.
    Lock,
    /// The `}` of a `synchronized`.
    Unlock,
    /// `fence`, which is `VarHandle.fullFence()`.
    Fence,
}
// ANCHOR_END: op

/// A litmus test.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// The name and the kind of each variable.
    pub variables: Vec<(String, Kind)>,
    /// The code of each thread.
    pub threads: Vec<Vec<Op>>,
    /// The variables whose values at the end are the *outcome*.
    pub watched: Vec<Variable>,
}

impl Test {
    /// The one of the [`CLASSICS`] that has this name.
    pub fn classic(name: &str) -> Option<Test> {
        let (_, text) = CLASSICS.iter().find(|(known, _)| *known == name)?;
        Some(Test::parse(text).expect("the classics are well formed"))
    }

    /// The same test, with these of its shared variables volatile.
    pub fn with_volatile<'n>(
        mut self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Test, String> {
        for name in names {
            let found = self.shared(name).ok_or_else(|| format!("`{name}` is not shared"))?;
            self.variables[found].1 = Kind::Volatile;
        }
        Ok(self)
    }

    fn name(&self, variable: Variable) -> &str {
        &self.variables[variable].0
    }

    fn find(&self, name: &str) -> Option<Variable> {
        self.variables.iter().position(|(known, _)| known == name)
    }

    fn shared(&self, name: &str) -> Option<Variable> {
        self.find(name).filter(|&it| !matches!(self.variables[it].1, Kind::Local(_)))
    }
}
