//! Running a program that may crash, hang or never stop printing.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use wait4::Wait4;

/// How long [`run`] waits. It is there to catch hangs, so it allows for a slow and busy machine.
pub const TIMEOUT: Duration = Duration::from_secs(180);

/// A program that prints more than this is stuck in a loop.
const MOST_OUTPUT: u64 = 256 << 20;

/// So is one that holds more memory than this, and it would soon take the machine down with it.
const MOST_MEMORY: u64 = 4 << 30;

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It exited with this code.
    Exited(i32),
    /// A signal ended it.
    Crashed(ExitStatus),
    /// It was stopped for running too long.
    TimedOut,
    /// It was stopped for printing or allocating without end.
    RanAway,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Exited(code) => write!(f, "exited with code {code}"),
            Status::Crashed(signal) => write!(f, "crashed with {signal}"),
            Status::TimedOut => write!(f, "timed out"),
            Status::RanAway => write!(f, "was stopped for printing or allocating without end"),
        }
    }
}

/// What a program did. Displaying it shows the status and both streams.
#[derive(Clone, Debug)]
pub struct Output {
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// How it ended.
    pub status: Status,
    /// How long it took, to within a hundredth.
    pub elapsed: Duration,
    /// The most memory that it had resident, in bytes.
    pub peak_memory: u64,
}

impl Output {
    /// The exit code, if the program exited by itself.
    pub fn code(&self) -> Option<i32> {
        if let Status::Exited(code) = self.status { Some(code) } else { None }
    }

    /// The standard output of a program that must have exited with code 0.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.code() == Some(0), "{self}");
        self.stdout
    }

    /// Standard output, then standard error.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the process {}", self.status)?;
        for (name, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            let start = text.ceil_char_boundary(text.len().saturating_sub(16 << 10));
            if !text.is_empty() {
                let part = if start > 0 { "the end of " } else { "" };
                write!(f, "\n--- {part}{name}\n{}", text[start..].trim_end())?;
            }
        }
        Ok(())
    }
}

/// Runs `command` with no input, for at most [`TIMEOUT`].
pub fn run(command: &mut Command) -> Output {
    run_within(command, TIMEOUT)
}

/// Runs `command` with no input, for at most `timeout`.
pub fn run_within(command: &mut Command, timeout: Duration) -> Output {
    // Files never fill up as pipes do, and a grandchild cannot make us wait by keeping one open.
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.path().join(name));
    let create = |path: &Path| File::create(path).expect("a temporary file");
    command.stdin(Stdio::null()).stdout(create(&stdout)).stderr(create(&stderr));
    #[cfg(target_os = "linux")]
    die_with_parent(command);

    let start = Instant::now();
    let mut child = command.spawn().unwrap_or_else(|e| panic!("cannot run {command:?}: {e}"));
    let flooded = |path: &Path| fs::metadata(path).is_ok_and(|file| file.len() > MOST_OUTPUT);
    let (status, usage) = loop {
        if let Some(end) = child.try_wait4().expect("waiting for a child") {
            let status = end.status.code().map_or(Status::Crashed(end.status), Status::Exited);
            break (status, end.rusage);
        }
        let ran_away = flooded(&stdout) || flooded(&stderr) || resident(&child) > Some(MOST_MEMORY);
        if ran_away || start.elapsed() > timeout {
            child.kill().expect("stopping a child");
            let status = if ran_away { Status::RanAway } else { Status::TimedOut };
            break (status, child.wait4().expect("waiting for a child").rusage);
        }
        let nap = start.elapsed() / 100;
        thread::sleep(nap.clamp(Duration::from_micros(100), Duration::from_millis(20)));
    };
    let elapsed = start.elapsed();
    let read = |path| String::from_utf8_lossy(&fs::read(path).expect("its output")).into_owned();
    let (stdout, stderr) = (read(stdout), read(stderr));
    Output { stdout, stderr, status, elapsed, peak_memory: usage.maxrss }
}

/// The bytes that `child` has resident, where the system tells.
fn resident(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

/// Has the kernel kill the program when the thread that starts it ends.
///
/// Without this, stopping a test would leave the VM that it started spinning for ever.
#[cfg(target_os = "linux")]
pub fn die_with_parent(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: between `fork` and `exec` the closure makes one system call, and takes no lock.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}
