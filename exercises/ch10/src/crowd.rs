//! Other threads, for the tests of a lock. The tests never guess how long a thread needs: they ask
//! the kernel whether it is asleep.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use ch03_runtime::prelude::*;

/// How long we wait for what should happen at once, on the busiest of machines.
const PATIENCE: Duration = Duration::from_secs(15);

/// Makes an object that any thread may use.
pub fn new_object(t: &mut Thread) -> Handle {
    let object = t.new_bytes(&[]).expect("there is room");
    t.global(object)
}

/// A thread that has started, and will give an `R`.
pub struct Other<R> {
    id: u32,
    result: Receiver<R>,
}

impl<R: Send + 'static> Other<R> {
    /// Starts a thread.
    pub fn start(t: &mut Thread, body: impl FnOnce(&mut Thread) -> R + Send + 'static) -> Self {
        let ((tell_id, id), (tell_result, result)) = (mpsc::channel(), mpsc::channel());
        let run = move |t: &mut Thread| {
            _ = tell_id.send(t.id());
            _ = tell_result.send(body(t));
        };
        t.vm.spawn(None, run).expect("a thread starts");
        Other { id: t.blocking(|| id.recv()).expect("it has a number"), result }
    }

    /// Waits for its result.
    #[track_caller]
    pub fn finish(self, t: &mut Thread) -> R {
        match t.blocking(|| self.result.recv_timeout(PATIENCE)) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => {
                panic!("a thread is stuck: who should have woken it?")
            }
            Err(RecvTimeoutError::Disconnected) => panic!("another thread has panicked"),
        }
    }

    /// Waits until it has slept for a while without once waking up.
    #[track_caller]
    pub fn wait_until_asleep(&self, t: &mut Thread) {
        let (start, mut last) = (Instant::now(), None);
        loop {
            let Ok(status) = fs::read_to_string(format!("/proc/self/task/{}/status", self.id))
            else {
                panic!("a thread that should be asleep has ended");
            };
            let switches = status.lines().filter(|line| line.contains("ctxt_switches"));
            let now = status.contains("State:\tS").then(|| String::from_iter(switches));
            if now.is_some() && now == last {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "a thread that should be asleep keeps running");
            last = now;
            t.blocking(|| thread::sleep(Duration::from_millis(20)));
        }
    }
}
