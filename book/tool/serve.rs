//! `cargo book serve`: the book on this machine only, rebuilt whenever one of its sources changes.
//!
//! The site is served from memory, so no request can name a file outside it, and a page never sees a
//! half-written build.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response, ResponseBox};
use walkdir::WalkDir;

use crate::links::read_site;

/// Added to each page: reloads it when `/build` names another build than the page's own.
const RELOAD: &str = "<script>setInterval(() => fetch('/build').then(r => r.text())\
    .then(build => build == 'BUILD' || location.reload(), () => {}), 500)</script></body>";

#[derive(Default)]
struct Site {
    files: BTreeMap<String, Vec<u8>>,
    /// Tells this build from the one before.
    build: String,
}

/// A server that has its port, and has not started to answer.
pub struct Server {
    root: PathBuf,
    http: tiny_http::Server,
}

impl Server {
    /// Takes `port` on the loopback interface, or any free port if it is 0.
    pub fn bind(root: &Path, port: u16) -> Result<Server> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|e| {
            anyhow!("cannot listen on port {port}: {e}. Choose another with --port.")
        })?;
        Ok(Server { root: root.to_owned(), http })
    }

    /// The port that it has.
    pub fn port(&self) -> u16 {
        self.http.server_addr().to_ip().map_or(0, |address| address.port())
    }

    /// Builds the book, then serves it until the process ends.
    pub fn run(self) {
        let site = Arc::new(RwLock::default());
        let mut builder =
            Builder { root: self.root, site: site.clone(), included: BTreeSet::new() };
        let mut built = builder.rebuild();
        thread::spawn(move || {
            loop {
                thread::sleep(Duration::from_millis(250));
                if builder.sources() != built {
                    built = builder.rebuild();
                }
            }
        });
        for request in self.http.incoming_requests() {
            let response = respond(&site.read().unwrap_or_else(PoisonError::into_inner), &request);
            // A browser may leave before its answer arrives.
            let _ = request.respond(response);
        }
    }
}

struct Builder {
    root: PathBuf,
    site: Arc<RwLock<Site>>,
    included: BTreeSet<PathBuf>,
}

/// When each source was last changed.
type Sources = BTreeMap<PathBuf, SystemTime>;

impl Builder {
    fn sources(&self) -> Sources {
        let folders = ["book", "solutions"].map(|name| self.root.join(name));
        let entries = folders.iter().chain(&self.included).flat_map(WalkDir::new).flatten();
        entries
            .filter_map(|e| Some((e.path().into(), e.metadata().ok()?.modified().ok()?)))
            .collect()
    }

    /// Returns the sources as they were before the build, so that a save during it is not missed.
    fn rebuild(&mut self) -> Sources {
        let before = self.sources();
        if let Err(problem) = self.build() {
            eprintln!("The book was not rebuilt: {problem:#}");
        }
        let mut sources = self.sources();
        // An include that is new in this build could not have been looked at before it.
        sources.retain(|path, _| before.contains_key(path) || self.included.contains(path));
        sources.iter_mut().for_each(|(path, time)| *time = *before.get(path).unwrap_or(time));
        sources
    }

    fn build(&mut self) -> Result<()> {
        let start = Instant::now();
        let folder = tempfile::tempdir()?;
        let report = crate::build(&self.root, folder.path())?;
        let build = SystemTime::UNIX_EPOCH.elapsed()?.as_nanos().to_string();
        let site = Site { files: read_site(folder.path())?, build };
        *self.site.write().unwrap_or_else(PoisonError::into_inner) = site;
        self.included = report.included;
        report.problems.iter().for_each(|problem| eprintln!("{problem}"));
        println!("Built in {:.1?}, with {} to mend.", start.elapsed(), report.problems.len());
        Ok(())
    }
}

fn respond(site: &Site, request: &Request) -> ResponseBox {
    let url = request.url().split('?').next().unwrap_or_default();
    let mut path = percent_decode_str(url).decode_utf8_lossy().into_owned();
    if path.ends_with('/') {
        path += "index.html";
    }
    let (status, kind, body) = match site.files.get(path.trim_start_matches('/')) {
        _ if path == "/build" => (200, "text/plain", site.build.clone().into_bytes()),
        Some(page) if path.ends_with(".html") => {
            let reload = RELOAD.replace("BUILD", &site.build);
            let page = String::from_utf8_lossy(page).replace("</body>", &reload);
            (200, "text/html; charset=utf-8", page.into_bytes())
        }
        Some(file) => (200, media_type(&path), file.clone()),
        None => (404, "text/plain", b"The book has no such page.\n".to_vec()),
    };
    let header = Header::from_bytes("Content-Type", kind).expect("a media type is ASCII");
    Response::from_data(body).with_status_code(status).with_header(header).boxed()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
