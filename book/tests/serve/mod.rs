//! The server runs what a page offers, for whoever launched it, within limits, and nothing else.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;
use std::{fs, thread};

use book::{Options, Server};
use indoc::indoc;
use serde_json::{Value, json};

use crate::Repository;

const PAGE: &str = indoc! {r#"
    <div class="experiment finished">

    ```console
    $ cargo run --release -- jdk-samples/Main.java
    $ cargo run --example demo
    ```

    </div>
"#};

/// A server for a small book of its own. Its cargo is a script, which may do what a test needs.
struct Served {
    repository: Repository,
    host: String,
    token: String,
}

impl Served {
    fn new(cargo: &str) -> Served {
        Served::with_timeout(cargo, Duration::from_secs(180))
    }

    fn with_timeout(script: &str, timeout: Duration) -> Served {
        let repository = Repository::new(&format!(
            "{PAGE}\n```text\n{{{{#include ../../chapters/a.txt}}}}\n```"
        ));
        repository.write("chapters/a.txt", "first draft");
        repository.write("jdk-samples/Main.java", "class Main {}");
        repository.write("cargo", &format!("#!/bin/sh\n{script}\n"));
        let cargo = repository.0.path().join("cargo");
        fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();

        let options = Options { port: 0, siphon: None, timeout, cargo };
        let server = Server::bind(repository.0.path(), options).unwrap();
        let url = server.url();
        let (host, token) = url.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        thread::spawn(move || server.run());
        Served { repository, host: host.into(), token: token.into() }
    }

    /// Sends a request as a page would, but for the `changed` headers. An empty one is left out.
    fn send(&self, line: &str, changed: &[(&str, &str)], body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let origin = format!("http://{}", self.host);
        let mut head = format!("{line} HTTP/1.1\r\nConnection: close\r\n");
        for usual in [("Host", &*self.host), ("Origin", &origin), ("Siphon-Token", &self.token)] {
            let (name, value) =
                *changed.iter().find(|(name, _)| *name == usual.0).unwrap_or(&usual);
            if !value.is_empty() {
                head += &format!("{name}: {value}\r\n");
            }
        }
        write!(stream, "{head}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut rest = BufReader::new(stream);
        let mut first = String::new();
        rest.read_line(&mut first).unwrap();
        Answer { status: first.split(' ').nth(1).unwrap().parse().unwrap(), rest }
    }

    fn get(&self, path: &str) -> String {
        self.send(&format!("GET {path}"), &[], "").text()
    }

    fn run(&self, task: &Value) -> Answer {
        self.send("POST /run", &[], &task.to_string())
    }

    fn has_file(&self, name: &str) -> bool {
        self.repository.0.path().join(name).exists()
    }
}

struct Answer {
    status: u16,
    rest: BufReader<TcpStream>,
}

impl Answer {
    fn text(mut self) -> String {
        let mut text = String::new();
        self.rest.read_to_string(&mut text).unwrap();
        text
    }

    /// The kind and text of each event, as it comes. Each is a chunk of its own.
    fn events(&mut self) -> impl Iterator<Item = (String, String)> {
        let lines = (&mut self.rest).lines().map(Result::unwrap);
        lines.filter(|line| line.starts_with('{')).map(|line| {
            let event: Value = serde_json::from_str(&line).unwrap();
            (event["kind"].as_str().unwrap().into(), event["text"].as_str().unwrap().into())
        })
    }

    fn first_output(&mut self) -> String {
        self.events().find(|(kind, _)| kind == "out").unwrap().1
    }

    /// All that was printed, and then how it ended.
    fn transcript(mut self) -> String {
        let shown = self.events().filter(|(kind, _)| kind != "step");
        shown.map(|(_, text)| text).collect()
    }
}

fn demo() -> Value {
    json!({ "kind": "cargo", "arguments": ["run", "--example", "demo"], "keep": [] })
}

/// A program with this body for `main`, to run on the JDK's own VM.
fn java(body: &str) -> Value {
    let source = format!("class Main {{ public static void main(String[] args) {{ {body} }} }}");
    json!({
        "kind": "java", "sample": "Main", "source": source,
        "flags": "", "args": "", "vm": { "name": "java" }, "keep": [],
    })
}

fn with(mut task: Value, field: &str, value: impl Into<Value>) -> Value {
    task[field] = value.into();
    task
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let came_true = (0..3600).any(|_| {
        thread::sleep(Duration::from_millis(50));
        holds()
    });
    assert!(came_true);
}

/// A process that has died may stay in the table until somebody reaps it.
fn is_dead(pid: &str) -> bool {
    let state = fs::read_to_string(format!("/proc/{}/stat", pid.trim().parse::<u32>().unwrap()));
    state.ok().is_none_or(|state| state.contains(") Z "))
}

#[test]
fn the_book_is_rebuilt_when_an_included_file_changes() {
    let served = Served::new("");
    assert!(served.get("/").contains("first draft"));
    assert_eq!(served.send("GET /../book.toml", &[], "").status, 404);
    let version = || served.get("/version/page.html").lines().last().unwrap().to_owned();
    let first = version();
    served.repository.write("chapters/a.txt", "second draft");
    eventually(|| served.get("/page.html").contains("second draft"));
    assert_ne!(version(), first);
}

#[test]
fn only_the_books_own_page_with_the_token_runs_anything() {
    let served = Served::new("touch ran");
    assert!(served.host.starts_with("127.0.0.1:"));
    assert!(!served.get("/").contains(&served.token));
    let other_launch = Served::new("");
    let foreign = [("Host", "other.test"), ("Origin", "http://other.test")];
    for changed in [
        &[("Siphon-Token", "")][..],
        &[("Siphon-Token", &served.token[..31])],
        &[("Siphon-Token", &other_launch.token)],
        &[("Origin", "")],
        &[("Origin", "null")],
        &[("Origin", "http://other.test")],
        &[("Origin", &format!("http://{}", other_launch.host))],
        &[("Host", ""), ("Origin", "http://")],
        &[("Host", "localhost.other.test"), ("Origin", "http://localhost.other.test")],
        &foreign,
    ] {
        assert_eq!(
            served.send("POST /run", changed, &demo().to_string()).status,
            403,
            "{changed:?}"
        );
    }
    assert_eq!(served.send("GET /", &foreign, "").status, 403);
    assert_eq!(served.send("GET /run", &[], &demo().to_string()).status, 404);
    assert_eq!(served.send("OPTIONS /run", &[], "").status, 405);
    assert!(!served.has_file("ran"));

    assert!(served.run(&demo()).transcript().starts_with("Finished"));
    assert!(served.has_file("ran"));
}

#[test]
fn only_what_a_page_offers_is_run() {
    let served = Served::new("touch ran");
    let chapter = json!({ "name": "chapter", "package": "other", "release": false });
    for (task, status) in [
        (with(demo(), "arguments", ["clean"].as_slice()), 403),
        (with(java(""), "sample", "../jdk-samples/Main"), 403),
        (with(java(""), "vm", chapter), 403),
        (with(java(""), "kind", "shell"), 400),
        (java(&" ".repeat(300_000)), 413),
    ] {
        assert_eq!(served.run(&task).status, status);
    }
    assert!(!served.has_file("ran"));
}

#[test]
fn flags_and_arguments_meet_no_shell() {
    let task = java(r#"System.out.println(System.getProperty("p") + String.join("|", args));"#);
    let task = with(with(task, "flags", "-Dp=$HOME"), "args", "; 'a b' $(id) * >x 书");
    let served = Served::new("");
    let transcript = served.run(&task).transcript();
    assert!(transcript.starts_with("$HOME;|a b|$(id)|*|>x|书\nFinished"), "{transcript}");
    let transcript = served.run(&with(task, "flags", "'open")).transcript();
    assert_eq!(transcript, "A quote in the flags is not closed.");
}

#[test]
fn the_headers_of_an_edited_sample_are_honoured() {
    let source = indoc! {r#"
        // main: Other
        // flags: -Dp=flag
        // patch: Other 6c656674 4c454654
        // hide: Plugin
        class Plugin {}
        class Other {
            public static void main(String[] args) throws Exception {
                System.out.println("left");
                System.out.println(System.getProperty("p"));
                System.out.println(new java.io.File("hidden/Plugin.class").exists());
                new java.io.File("made.txt").createNewFile();
            }
        }
    "#};
    let served = Served::new("");
    let transcript = served.run(&with(java(""), "source", source)).transcript();
    let expected = "LEFT\nflag\ntrue\nKept as target/experiment/made.txt\nFinished";
    assert!(transcript.starts_with(expected), "{transcript}");
    assert!(served.has_file("target/experiment/made.txt"));
    let transcript = served.run(&with(java(""), "source", "// jdk: 99\n")).transcript();
    assert!(transcript.starts_with("This needs JDK 99"), "{transcript}");
}

#[test]
fn time_is_bounded() {
    let served = Served::with_timeout("", Duration::from_secs(1));
    let transcript = served.run(&java("while (true) Thread.yield();")).transcript();
    assert_eq!(transcript, "Stopped at the time limit of 1 s.");
}

#[test]
fn output_is_bounded_and_no_character_is_cut() {
    let transcript = Served::new("yes 书书").run(&demo()).transcript();
    assert!(transcript.ends_with("Stopped after printing 1 MiB."));
    assert!(transcript.len() < 1_100_000 && !transcript.contains('\u{fffd}'));
}

#[test]
fn a_child_does_not_outlive_its_program() {
    let served = Served::new("sleep 600 &\necho $!");
    let mut answer = served.run(&demo());
    let child = answer.first_output();
    assert!(answer.transcript().starts_with("Finished"));
    eventually(|| is_dead(&child));
}

#[test]
fn two_run_at_once_and_leaving_kills_a_whole_group() {
    let served = Served::new("sleep 600 &\necho $!\nwait");
    let [mut first, mut second] = [served.run(&demo()), served.run(&demo())];
    let children = [first.first_output(), second.first_output()];
    assert_eq!(served.run(&demo()).status, 429);

    drop(first);
    eventually(|| is_dead(&children[0]));
    assert!(!is_dead(&children[1]));
    eventually(|| served.run(&demo()).status == 200);
    drop(second);
    eventually(|| is_dead(&children[1]));
}

#[test]
fn siphon_is_built_first_and_a_failure_says_why() {
    let served =
        Served::new("echo \"$*\" >&2\nprintf '[=> ] 1/2\\rerror: broken\\n' >&2\nexit 101");
    let mut answer = served.run(&with(java(""), "vm", json!({ "name": "siphon" })));
    let events: Vec<_> = answer.events().collect();
    let all = |wanted: &str| -> String {
        events.iter().filter(|(kind, _)| kind == wanted).map(|(_, text)| &**text).collect()
    };
    assert!(all("step").ends_with("Building siphon. The first time takes a few minutes"));
    assert!(all("build").contains("] 1/2"));
    assert!(all("err").starts_with("build --package siphon --bin siphon --release"));
    assert!(all("err").ends_with("\nerror: broken\n") && !all("err").contains("1/2"));
    assert_eq!(all("failed"), "siphon could not be built.");
}
