//! A folder in which the tests of the heap's reader and of the report run their commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use jdk_samples::{Classes, Output, jdk, run};

/// A folder that is deleted afterwards.
pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Bench {
        Bench(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command for a VM. Its arguments are separated by spaces.
    pub fn java(&self, vm: impl AsRef<Path>, classes: &Classes, arguments: &str) -> Command {
        let mut command = jdk().command(vm.as_ref());
        command.current_dir(&self.0).arg("-cp").arg(classes.path()).args(arguments.split(' '));
        command
    }

    /// Runs `siphon-tools`.
    pub fn tools(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tools"));
        run(command.current_dir(&self.0).args(arguments.split_whitespace()))
    }
}

/// Asserts that a text has all of these in it.
#[track_caller]
pub fn assert_says(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "there is no {piece:?} in:\n{text}");
    }
}

/// Checks that some output says these things, and that the book's recording of it does. The rest
/// depends on the JDK and on timing. `SIPHON_RECORD=1` makes the recording again.
#[track_caller]
pub fn assert_recorded(name: &str, text: &str, pieces: &[&str]) {
    assert_says(text, pieces);
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/tools/recordings/{name}"));
    if std::env::var_os("SIPHON_RECORD").is_some() {
        fs::write(&file, text).unwrap();
    }
    assert_says(&fs::read_to_string(file).unwrap(), pieces);
}
