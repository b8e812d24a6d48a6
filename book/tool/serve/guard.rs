//! Who may run what. The server executes code, and any page in the reader's browser, or any other
//! user of the machine, can send it a request.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use tiny_http::Request;

use crate::{Task, Vm};

/// How many tasks may run at once.
const MOST_RUNNING: usize = 2;

/// A status code, and what to tell the reader.
pub struct Refusal(pub u16, pub &'static str);

pub struct Guard {
    /// New for each launch. Only the terminal is told it: no page that is served holds it.
    token: String,
    running: AtomicUsize,
}

/// Leave to run one task, until it is dropped.
pub struct Turn<'a>(&'a AtomicUsize);

impl Guard {
    pub fn new() -> Result<Guard> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|e| anyhow!("cannot make a token: {e}"))?;
        let token = format!("{:032x}", u128::from_ne_bytes(bytes));
        Ok(Guard { token, running: AtomicUsize::new(0) })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// Checks that `request` comes from one of our own pages, opened by whoever started the server.
    pub fn check_sender(&self, request: &Request) -> Result<(), Refusal> {
        if header(request, "Origin").strip_prefix("http://") != Some(header(request, "Host")) {
            return Err(Refusal(403, "Only the book's own pages may run code."));
        }
        // Every byte is compared, so the time taken does not tell how much of a guess was right.
        let given = header(request, "Siphon-Token");
        let difference = given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if difference != 0 || given.len() != self.token.len() {
            let advice = "To run code, first open the address that `cargo book serve` printed. \
                It holds a token, which is new each time.";
            return Err(Refusal(403, advice));
        }
        Ok(())
    }

    pub fn take_turn(&self) -> Result<Turn<'_>, Refusal> {
        let one_more = |running| (running < MOST_RUNNING).then_some(running + 1);
        match self.running.try_update(Ordering::Relaxed, Ordering::Relaxed, one_more) {
            Ok(_) => Ok(Turn(&self.running)),
            Err(_) => Err(Refusal(429, "Too much is running already. Stop something, or wait.")),
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Turns away a site that has pointed its own name at this machine. Any port will do, since a dev
/// container may forward ours to another.
pub fn check_host(request: &Request) -> Result<(), Refusal> {
    if regex!(r"^(127\.0\.0\.1|localhost)(:[0-9]+)?$").is_match(header(request, "Host")) {
        Ok(())
    } else {
        Err(Refusal(403, "The book is served only as 127.0.0.1 or localhost."))
    }
}

/// Checks that `task` names only a command, a sample and a crate that some page offers.
pub fn check_offered(task: &Task, offered: &[Task]) -> Result<(), Refusal> {
    let is_like = |offer: &Task| match (task, offer) {
        (Task::Java(wanted), Task::Java(offer)) => {
            let is_known = matches!(wanted.vm, Vm::Siphon | Vm::Java) || wanted.vm == offer.vm;
            wanted.sample == offer.sample && is_known
        }
        _ => task == offer,
    };
    if offered.iter().any(is_like) {
        Ok(())
    } else {
        Err(Refusal(403, "No page of the book offers to run that."))
    }
}

fn header<'a>(request: &'a Request, name: &'static str) -> &'a str {
    let found = request.headers().iter().find(|header| header.field.equiv(name));
    found.map_or("", |header| header.value.as_str())
}
