//! The real book has no problems, and each kind of problem would be found.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;
use std::{fs, thread};

use indoc::indoc;
use tempfile::TempDir;

#[test]
fn the_book_has_no_problems() {
    let problems = book::build(book::root(), TempDir::new().unwrap().path()).unwrap().problems;
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn the_books_rust_blocks_run() {
    book::run_rust_blocks(book::root()).unwrap();
}

/// A repository with a book of one page.
struct Repository(TempDir);

impl Repository {
    fn new(page: &str) -> Repository {
        let repository = Repository(tempfile::Builder::new().prefix("书 ").tempdir().unwrap());
        let code = indoc! {"
            mod a {
                // ANCHOR: f
                fn f() {
                    // ANCHOR: open
                    g();
                }
                // ANCHOR_END: f
            }
        "};
        repository.write("chapters/a.rs", &code.replace('\n', "\r\n"));
        repository.write("chapters/a.snap", "---\nsource: a.rs\n---\nthe output\n");
        repository.write("book/book.toml", "[output.html.search]\nenable = false");
        repository.write("book/src/SUMMARY.md", "[Page](page.md)");
        repository.write("book/src/page.md", &format!("# Page\n\n{page}"));
        repository
    }

    fn write(&self, path: &str, text: &str) {
        let file = self.0.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    /// The page's HTML, and the problems.
    fn build(&self) -> (String, Vec<String>) {
        let site = self.0.path().join("target/book");
        let problems = book::build(self.0.path(), &site).unwrap().problems;
        (fs::read_to_string(site.join("page.html")).unwrap(), problems)
    }
}

#[test]
fn each_mistake_is_reported() {
    let mistakes = [
        ("{{#include ../../chapters/a.rs:gone}}", "page.md:3: chapters/a.rs: there is no anchor"),
        ("{{#include ../../chapters/a.rs:open}}", "`open` is never closed"),
        ("{{#include ../../chapters/gone.rs}}", "gone.rs"),
        ("{{#include ../../chapters/a.rs:1:3}}", "line numbers go stale"),
        ("{{#include ../../chapters/a.snap:5:}}", "end the include with `:4:`"),
        ("{{#include ../../exercises/ch01/01_a.rs}}", "the reader's to edit"),
        ("{{#playground ../../chapters/a.rs}}", "the only directive"),
        ("[a](gone.md)", "`gone.html` leads nowhere"),
        ("[a](../../chapters/a.rs)", "a.rs` leads nowhere"),
        ("[a](page.md#gone)", "leads to no heading"),
        ("![a](gone.png)", "`gone.png` leads nowhere"),
        ("![](page.html)", "no alt text"),
        ("<figure>\n<svg viewBox=\"0 0 1 1\"></svg>\n</figure>", "aria-label"),
        ("<figure>\n<svg aria-label=\"a\"><g fill=\"#000\"/></svg>\n</figure>", "every theme"),
        ("```\ncode\n```", "a fence is tagged ``"),
        ("Then <clinit> runs.", "<clinit> would be swallowed"),
        ("See `chapters/b.rs`.", "has no `chapters/b.rs`"),
        ("See `src/b.rs`.", "has no `src/b.rs`"),
        ("<div class=\"exercise\" data-name=\"gone\"></div>", "no exercise is named `gone`"),
        ("<div class=\"experiment later\">", "`so-far`, `finished` or `jdk`"),
        ("", "mdBook: WARN unclosed HTML tag `<div>`"),
        ("", "stray.md: SUMMARY.md does not list"),
    ];
    let repository = Repository::new(&mistakes.map(|(text, _)| text).join("\n\n"));
    repository.write("book/src/stray.md", "# Stray");
    let problems = repository.build().1.join("\n");
    for (_, expected) in mistakes {
        assert!(problems.contains(expected), "no `{expected}` among:\n{problems}");
    }
}

#[test]
fn a_listing_is_cut_out_and_captioned() {
    let (html, problems) = Repository::new(indoc! {r"
        ```rust,ignore
        {{#include ../../chapters/a.rs:f}}
        ```
        See `a.rs`, `<init>` and [the top](#page).
        ```text
        {{#include ../../chapters/a.snap:4:}}
        \{{#include escaped}}
        ```
    "})
    .build();
    assert_eq!(problems, [""; 0]);
    assert_eq!(html.matches("<figcaption>").collect::<Vec<_>>().len(), 1);
    for expected in [
        "<figcaption>chapters/a.rs</figcaption>",
        ">fn f() {\n    g();\n}",
        "<code>a.rs</code>",
        ">the output\n{{#include escaped}}",
    ] {
        assert!(html.contains(expected), "no `{expected}` in:\n{html}");
    }
}

#[test]
fn a_rust_block_that_is_wrong_fails() {
    let repository = Repository::new("```rust\nassert_eq!(1 + 1, 3);\n```");
    assert!(book::run_rust_blocks(repository.0.path()).is_err());
}

#[test]
fn the_server_rebuilds_when_an_included_file_changes() {
    let repository = Repository::new("```text\n{{#include ../../chapters/a.txt}}\n```");
    repository.write("chapters/a.txt", "first draft");
    let server = book::Server::bind(repository.0.path(), 0).unwrap();
    let port = server.port();
    thread::spawn(|| server.run());
    let get = |path: &str| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    };

    assert!(get("/").contains("first draft"));
    assert!(get("/../book.toml").starts_with("HTTP/1.0 404"));
    repository.write("chapters/a.txt", "second draft");
    let rebuilt = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(100));
        get("/page.html").contains("second draft")
    });
    assert!(rebuilt);
}
