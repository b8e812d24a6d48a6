//! `cargo book serve`: the book on this machine only, kept up to date, with code that runs.
//!
//! The site is served from memory, so no request can name a file outside it, and a page never sees a
//! half-written build. Besides its files there are two addresses: `/version/PAGE` changes when that
//! page does, and a task that is posted to `/run` is answered with what happens, as it happens.

mod guard;
mod job;
mod process;
mod watch;

use std::io::{self, Read, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response};

use crate::Task;
use guard::{Guard, Refusal};
use job::{Event, Job};
use watch::{Edition, Watcher};

pub use process::kill_children_on_exit;

/// The longest request, in bytes.
const MOST_INPUT: u64 = 256 << 10;

/// How a server is set up.
#[derive(Clone, Debug)]
pub struct Options {
    /// The port, or 0 for any that is free.
    pub port: u16,
    /// A `siphon` to use as it is. Without one, cargo builds it when it is needed.
    pub siphon: Option<PathBuf>,
    /// How long a Java program may run.
    pub timeout: Duration,
    /// The cargo that builds and tests.
    pub cargo: PathBuf,
}

impl Default for Options {
    fn default() -> Options {
        let cargo = env::var_os("CARGO").unwrap_or("cargo".into()).into();
        Options { port: 3000, siphon: None, timeout: Duration::from_secs(60), cargo }
    }
}

/// A server that has its port, and has not started to answer.
pub struct Server {
    root: PathBuf,
    options: Options,
    http: tiny_http::Server,
    guard: Guard,
    edition: Mutex<Arc<Edition>>,
}

impl Server {
    /// Takes a port on the loopback interface.
    pub fn bind(root: &Path, options: Options) -> Result<Server> {
        let port = options.port;
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|e| {
            anyhow!("cannot listen on port {port}: {e}. Choose another with --port.")
        })?;
        let (root, guard) = (root.to_owned(), Guard::new()?);
        Ok(Server { root, options, http, guard, edition: Mutex::default() })
    }

    /// The address to open. It holds the token, without which nothing can be run.
    pub fn url(&self) -> String {
        format!("http://{}/?token={}", self.http.server_addr(), self.guard.token())
    }

    /// Builds the book, then serves it until the process ends.
    pub fn run(&self) {
        let publish = |edition| {
            *self.edition.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(edition);
        };
        let mut watcher = Watcher::new(&self.root);
        watcher.rebuild(publish);
        thread::scope(|scope| {
            scope.spawn(|| watcher.keep_up(publish));
            for request in self.http.incoming_requests() {
                // A browser may leave before its answer arrives, which is no error of ours.
                scope.spawn(|| self.answer(request).ok());
            }
        });
    }

    fn answer(&self, mut request: Request) -> io::Result<()> {
        let edition = self.edition.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let found = match (guard::check_host(&request), request.method(), request.url()) {
            (Err(refusal), ..) => Err(refusal),
            (_, Method::Post, "/run") => match self.admit(&mut request, &edition) {
                Ok((task, turn)) => return self.perform(&task, turn, request),
                Err(refusal) => Err(refusal),
            },
            (_, Method::Get | Method::Head, url) => look_up(&edition, url),
            _ => Err(Refusal(405, "The book can only be read.")),
        };
        let (status, kind, body) = match found {
            Ok((kind, body)) => (200, kind, body),
            Err(Refusal(status, why)) => (status, "text/plain", why.into()),
        };
        let mut response = Response::from_data(body).with_status_code(status);
        for (name, value) in [
            ("Content-Type", kind),
            ("Cache-Control", "no-cache"),
            ("X-Content-Type-Options", "nosniff"),
            // Another site must not show the book in a frame, and so lure a click on Run.
            ("X-Frame-Options", "SAMEORIGIN"),
        ] {
            response.add_header(Header::from_bytes(name, value).expect("it is ASCII"));
        }
        request.respond(response)
    }

    /// The task that `request` asks for, if it may run now.
    fn admit(
        &self,
        request: &mut Request,
        edition: &Edition,
    ) -> Result<(Task, guard::Turn<'_>), Refusal> {
        self.guard.check_sender(request)?;
        let mut body = Vec::new();
        let read = request.as_reader().take(MOST_INPUT + 1).read_to_end(&mut body);
        if read.is_ok_and(|length| length as u64 > MOST_INPUT) {
            return Err(Refusal(413, "That program is too long."));
        }
        let task = serde_json::from_slice(&body).map_err(|_| Refusal(400, "That is no task."))?;
        guard::check_offered(&task, &edition.tasks)?;
        Ok((task, self.guard.take_turn()?))
    }

    /// Runs `task` for as long as the page listens. The job has a thread of its own, so that its
    /// limits hold even if the page reads nothing.
    fn perform(&self, task: &Task, turn: guard::Turn, request: Request) -> io::Result<()> {
        let (events, news) = mpsc::channel();
        let stop = AtomicBool::new(false);
        let job = Job { root: &self.root, options: &self.options, stop: &stop, events };
        thread::scope(|scope| {
            scope.spawn(move || {
                let end = job.perform(task);
                drop(turn);
                job.tell(end);
            });
            let outcome = relay(&news, &mut request.into_writer());
            stop.store(true, Ordering::Relaxed);
            outcome
        })
    }
}

/// Sends each event as a line of JSON. An empty line fills each silence, because a write that fails
/// is the only sign that the reader has pressed Stop, or left.
fn relay(news: &Receiver<Event>, page: &mut dyn Write) -> io::Result<()> {
    page.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: application/jsonl\r\n")?;
    page.write_all(b"Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n")?;
    loop {
        let line = match news.recv_timeout(Duration::from_millis(100)) {
            Ok(event) => serde_json::to_string(&event)? + "\n",
            Err(RecvTimeoutError::Timeout) => "\n".to_owned(),
            Err(RecvTimeoutError::Disconnected) => String::new(),
        };
        write!(page, "{:x}\r\n{line}\r\n", line.len())?;
        page.flush()?;
        if line.is_empty() {
            return Ok(());
        }
    }
}

/// The media type and contents of what is at `url`.
fn look_up(edition: &Edition, url: &str) -> Result<(&'static str, Vec<u8>), Refusal> {
    let path = url.split('?').next().unwrap_or_default();
    let mut path = percent_decode_str(path).decode_utf8_lossy().into_owned();
    if path.ends_with('/') {
        path += "index.html";
    }
    if let Some(page) = path.strip_prefix("/version/") {
        return Ok(("text/plain", edition.version(page).into_bytes()));
    }
    let path = path.trim_start_matches('/');
    let file = edition.site.0.get(path).ok_or(Refusal(404, "The book has no such page."))?;
    if edition.site.page(path).is_none() {
        return Ok((media_type(path), file.clone()));
    }
    let live = format!(
        "<link rel=\"stylesheet\" href=\"/live/live.css\">\
         <script type=\"module\" src=\"/live/main.js\" data-version=\"{}\"></script></head>",
        edition.version(path),
    );
    Ok((media_type(path), String::from_utf8_lossy(file).replacen("</head>", &live, 1).into()))
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
