//! A temporary folder in which to run both VMs.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use jdk_samples::{Classes, Output, compile, jdk, run};
use pretty_assertions::assert_eq;
use tempfile::TempDir;

use crate::SIPHON;

/// Prints its arguments, and each system property whose name starts with `my.`.
pub const ECHO: &str = r#"
public class Echo {
    public static void main(String[] args) {
        System.out.println(java.util.Arrays.toString(args));
        for (String name : new java.util.TreeSet<>(System.getProperties().stringPropertyNames())) {
            if (name.startsWith("my.") || name.equals("java.class.path")) {
                System.out.append(name).append('=').println(System.getProperty(name));
            }
        }
    }
}"#;

pub struct Desk {
    folder: TempDir,
    variables: Vec<(&'static str, OsString)>,
}

impl Desk {
    pub fn empty() -> Desk {
        Desk { folder: tempfile::tempdir().unwrap(), variables: Vec::new() }
    }

    /// A desk with the classes of one source file on it.
    pub fn with(source: &str) -> Desk {
        let desk = Desk::empty();
        desk.copy(&compile(source), ".");
        desk
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn copy(&self, classes: &Classes, folder: &str) {
        for name in classes.names() {
            self.write(format!("{folder}/{name}.class"), classes.bytes(&name));
        }
    }

    /// Runs the JDK's `jar`.
    pub fn jar(&self, line: &str) {
        run(jdk().tool("jar").current_dir(&self.folder).args(line.split(' '))).success();
    }

    /// Sets an environment variable for every later run.
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.variables.push((name, value.into()));
    }

    pub fn command(&self, vm: impl AsRef<OsStr>) -> Command {
        let mut command = jdk().command(vm);
        command.current_dir(&self.folder).envs(self.variables.iter().cloned());
        command
    }

    /// Runs Siphon with these words.
    pub fn siphon(&self, line: &str) -> Output {
        run(self.command(SIPHON).args(line.split_whitespace()))
    }

    /// Checks that both VMs print the same and exit the same, and returns what they did.
    #[track_caller]
    pub fn agree(&self, line: &str) -> Output {
        self.agree_on(&line.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn agree_on(&self, words: &[impl AsRef<OsStr> + std::fmt::Debug]) -> Output {
        let [theirs, ours] =
            [jdk().java(), SIPHON.into()].map(|vm| run(self.command(vm).args(words)));
        assert_eq!(theirs.to_string(), ours.to_string(), "for {words:?}; HotSpot is on the left");
        ours
    }

    /// Checks that both VMs exit with 1, and that what each prints holds `message`.
    #[track_caller]
    pub fn both_fail(&self, line: &str, message: &str) {
        let theirs = run(self.command(jdk().java()).args(line.split_whitespace()));
        for output in [theirs, self.siphon(line)] {
            assert!(
                output.code() == Some(1) && output.text().contains(message),
                "{line}: {output}"
            );
        }
    }
}
