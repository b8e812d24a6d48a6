//! Runs one program within limits, passes on what it prints, and leaves nothing of it behind.
//!
//! Each program leads a process group, which is killed as a whole: when the program ends, when it is
//! stopped, and when the server exits.

use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result, anyhow};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// The most that a program may print, in bytes.
const MOST_OUTPUT: usize = 1 << 20;

/// How often the limits are checked.
const TICK: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Out,
    Err,
}

/// Runs `command` with no input. It is an error if it has to be stopped.
pub fn run(
    command: &mut Command,
    limit: Duration,
    stop: &AtomicBool,
    mut print: impl FnMut(Stream, String),
) -> Result<ExitStatus> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    #[cfg(target_os = "linux")]
    jdk_samples::die_with_parent(command);
    let (mut child, group) = {
        let mut groups = groups();
        let child = (command.spawn())
            .with_context(|| format!("Cannot start {}", command.get_program().display()))?;
        let group = Pid::from_child(&child);
        groups.push(group);
        (child, group)
    };
    let (sender, output) = mpsc::sync_channel(4);
    forward(child.stdout.take().expect("it was piped"), Stream::Out, sender.clone());
    forward(child.stderr.take().expect("it was piped"), Stream::Err, sender);

    let start = Instant::now();
    let mut printed = 0;
    let outcome = loop {
        let has_ended = has_ended(group);
        if has_ended {
            kill(group);
        }
        // After the end, only a process that left the group can keep a pipe open. We don't wait long.
        match output.recv_timeout(if has_ended { Duration::from_secs(2) } else { TICK }) {
            Ok((stream, text)) => {
                printed += text.len();
                print(stream, text);
            }
            Err(_) if has_ended => break Ok(()),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if printed > MOST_OUTPUT {
            break Err(anyhow!("Stopped after printing {} MiB.", MOST_OUTPUT >> 20));
        } else if start.elapsed() > limit {
            break Err(anyhow!("Stopped at the time limit of {} s.", limit.as_secs()));
        } else if stop.load(Ordering::Relaxed) {
            break Err(anyhow!("Stopped."));
        }
    };
    kill(group);
    groups().retain(|&other| other != group);
    let status = child.wait()?;
    outcome.map(|()| status)
}

/// Has Ctrl-C and its like end the programs too. In groups of their own, they would not hear of it.
pub fn kill_children_on_exit() -> Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is kept, so that nothing more can start.
            let groups = groups();
            groups.iter().copied().for_each(kill);
            process::exit(128 + signal);
        }
    });
    Ok(())
}

/// The groups that are running.
fn groups() -> MutexGuard<'static, Vec<Pid>> {
    static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Asks without reaping the process, so that its number cannot pass to another before we `kill`.
fn has_ended(leader: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(waitid(WaitId::Pid(leader), options), Ok(None))
}

fn kill(group: Pid) {
    // It fails only if the group is gone already.
    let _ = kill_process_group(group, Signal::KILL);
}

/// Sends on what comes out of `pipe`. A character that a read cuts in two waits for its other half.
fn forward(mut pipe: impl Read + Send + 'static, stream: Stream, to: SyncSender<(Stream, String)>) {
    thread::spawn(move || {
        let (mut buffer, mut bytes) = ([0; 16 << 10], Vec::new());
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            bytes.extend(&buffer[..length]);
            let last = bytes.utf8_chunks().last().filter(|_| length > 0);
            let held = bytes.split_off(bytes.len() - last.map_or(0, |last| last.invalid().len()));
            let text = String::from_utf8_lossy(&mem::replace(&mut bytes, held)).into_owned();
            if !text.is_empty() && to.send((stream, text)).is_err() || length == 0 {
                return;
            }
        }
    });
}
