//! One javac for a whole test process.
//!
//! javac takes a second to start and a few milliseconds to compile a sample. So the first
//! compilation starts `Javac.java`, which serves the rest, and exits when our end of its pipe closes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::{jdk, root};

struct Server {
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

/// Runs javac with these arguments. The error is what it printed.
pub(crate) fn javac(arguments: &[String]) -> Result<(), String> {
    static SERVER: Mutex<Option<Server>> = Mutex::new(None);
    let mut slot = SERVER.lock().unwrap_or_else(PoisonError::into_inner);
    // A server that fails is not put back, so the next test starts another.
    let mut server = slot.take().unwrap_or_else(Server::start);
    let verdict = server.compile(arguments).unwrap_or_else(|e| panic!("javac stopped: {e}"));
    *slot = Some(server);
    verdict
}

impl Server {
    #[expect(clippy::zombie_processes, reason = "it lives as long as this process does")]
    fn start() -> Server {
        let mut java = jdk().tool("java");
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:disable"]);
        java.args(["-Dfile.encoding=UTF-8", "-Duser.language=en"]);
        java.arg(root().join("jdk-samples/src/Javac.java"));
        java.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = java.spawn().unwrap_or_else(|e| panic!("cannot run {java:?}: {e}"));
        Server {
            requests: child.stdin.take().expect("it was piped"),
            replies: BufReader::new(child.stdout.take().expect("it was piped")),
        }
    }

    /// The reply is a line with javac's exit code and the length of its messages, then those.
    fn compile(&mut self, arguments: &[String]) -> io::Result<Result<(), String>> {
        writeln!(self.requests, "{}", arguments.join("\t"))?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let (code, length) = line.trim().split_once(' ').ok_or(io::ErrorKind::UnexpectedEof)?;
        let mut messages = vec![0; length.parse().map_err(io::Error::other)?];
        self.replies.read_exact(&mut messages)?;
        Ok(if code == "0" { Ok(()) } else { Err(String::from_utf8_lossy(&messages).into_owned()) })
    }
}
