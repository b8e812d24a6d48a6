//! What a page offers to run under `cargo book serve`, as the page and the server tell each other.

use serde::{Deserialize, Serialize};

use crate::card::escape;

/// Something that a Run button does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Task {
    /// Compile a Java program and run it.
    Java(Program),
    /// Run cargo, in the top folder.
    Cargo {
        /// What follows `cargo`.
        arguments: Vec<String>,
        /// The texts of which a line must hold one to be shown at first. With none, all are.
        keep: Vec<String>,
    },
}

/// A sample, with everything about it that the reader may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// Its name, such as `ch04/Order`.
    pub sample: String,
    /// Its text, with an empty line for each header that says how to run it.
    pub source: String,
    /// The VM's flags, quoted as for a shell.
    pub flags: String,
    /// The arguments of `main`, likewise.
    pub args: String,
    /// What runs it.
    pub vm: Vm,
    /// As in [`Task::Cargo`].
    pub keep: Vec<String>,
}

/// What a program is given to, once it is compiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Vm {
    /// The finished VM.
    Siphon,
    /// The reader's own `java`.
    Java,
    /// The VM as it is at the end of a chapter.
    Chapter {
        /// That chapter's crate.
        package: String,
        /// Whether the page builds it with `--release`.
        release: bool,
    },
    /// No VM, but a chapter's program that takes a class file, such as a disassembler.
    Tool {
        /// That chapter's crate.
        package: String,
        /// Its example, unless its own binary is meant.
        example: Option<String>,
    },
}

impl Task {
    pub(crate) fn cargo(arguments: &[&str]) -> Task {
        Task::Cargo { arguments: arguments.iter().map(|&a| a.into()).collect(), keep: Vec::new() }
    }
}

/// The attribute that tells `theme/live` what an element can run.
pub fn attribute(tasks: &[Task]) -> String {
    let json = serde_json::to_string(tasks).expect("it is only text");
    format!(" data-tasks=\"{}\"", escape(&json))
}
