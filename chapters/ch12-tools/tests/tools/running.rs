//! A program that keeps running on Siphon while a test points the JDK's tools at it.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use jdk_samples::{Classes, Output, TIMEOUT, jdk, run, sample};
use tempfile::TempDir;

pub struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
    /// Its working folder.
    pub folder: TempDir,
}

impl Running {
    /// Starts a sample of this chapter. The arguments end with its name, or with its own.
    pub fn sample(name: &str, arguments: &[&str]) -> Running {
        Running::start(&sample(&format!("ch12/{name}")).classes(), arguments, |_| ())
    }

    /// Starts a program, and waits for it to print `ready`. It should end when its input does.
    pub fn start(
        classes: &Classes,
        arguments: &[&str],
        prepare: impl FnOnce(&mut Command),
    ) -> Running {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), jdk().command(crate::VM));
        command.current_dir(&folder).env("CLASSPATH", classes.path()).args(arguments);
        prepare(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let mut running = Running { child, stdout, folder };
        running.read_until("ready");
        running
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// What it prints, up to a line that holds this text.
    pub fn read_until(&mut self, last: &str) -> String {
        let mut text = String::new();
        while !text.contains(last) {
            assert!(self.stdout.read_line(&mut text).unwrap() > 0, "it ended, with:\n{text}");
        }
        text
    }

    /// Runs a command line, in which `PID` stands for the program, with the JDK's tools.
    pub fn try_tool(&self, line: &str) -> Output {
        let line = line.replace("PID", &self.id().to_string());
        let mut words = line.split(' ');
        let mut tool = jdk().tool(words.next().unwrap());
        run(tool
            .current_dir(&self.folder)
            .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"])
            .args(words))
    }

    #[track_caller]
    pub fn tool(&self, line: &str) -> String {
        self.try_tool(line).success()
    }

    /// The reply to a diagnostic command, with its status, from the chapter's own small `jcmd`.
    pub fn ask(&self, command: &str) -> String {
        crate::steps::step::knock::ask(self.id() as i32, command).unwrap()
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: `kill` has no preconditions, and the process is our own child.
        assert_eq!(unsafe { libc::kill(self.id() as i32, signal) }, 0);
    }

    pub fn socket(&self) -> PathBuf {
        format!("/tmp/.java_pid{}", self.id()).into()
    }

    /// Its file of counters, once there is one.
    pub fn counters(&self) -> PathBuf {
        let user = run(Command::new("id").arg("-un")).success();
        let path = PathBuf::from(format!("/tmp/hsperfdata_{}/{}", user.trim(), self.id()));
        eventually(|| path.exists().then(|| path.clone()))
    }

    /// Ends its input, and returns its exit code and the rest of its output.
    pub fn finish(mut self) -> (Option<i32>, String) {
        drop(self.child.stdin.take());
        let mut rest = String::new();
        self.stdout.read_to_string(&mut rest).unwrap();
        (self.child.wait().unwrap().code(), rest)
    }

    /// Waits for it to end of something other than its input.
    pub fn wait(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // SIGTERM lets it tidy up. A VM that is broken may not hear that.
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(if std::thread::panicking() { libc::SIGKILL } else { libc::SIGTERM });
        }
        _ = self.child.wait();
    }
}

/// Tries until there is an answer.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Some(answer) => return answer,
            None => assert!(started.elapsed() < TIMEOUT / 2, "it never happened"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Keeps what the book shows of a run that is never the same twice, if `SIPHON_RECORD=1`.
pub fn record(name: &str, text: &str) {
    let file =
        jdk_samples::root().join(format!("chapters/ch12-tools/tests/tools/recordings/{name}.txt"));
    if std::env::var_os("SIPHON_RECORD").is_some() {
        std::fs::write(&file, text).unwrap();
    }
}

/// The lines from the first that holds `start`, up to the next that is empty.
#[track_caller]
pub fn paragraph(text: &str, start: &str) -> String {
    let lines =
        text.lines().skip_while(|line| !line.contains(start)).take_while(|it| !it.is_empty());
    let paragraph: String = lines.flat_map(|line| [line, "\n"]).collect();
    assert!(!paragraph.is_empty(), "no {start} in:\n{text}");
    paragraph
}

/// Asserts that a text holds these parts, in this order.
#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("{part:?} is missing, or out of order, in:\n{text}"),
    });
}
