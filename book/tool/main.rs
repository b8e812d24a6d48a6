//! `cargo book`: the command line.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use book::{Server, root};

const USAGE: &str = "\
cargo book                   check the book, and build it into target/book
cargo book check             only check it
cargo book serve [--port N]  serve it on 127.0.0.1:3000, and rebuild it on each save";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {problem:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let arguments: Vec<_> = env::args_os().map(|a| a.to_string_lossy().into_owned()).collect();
    match arguments.iter().skip(1).map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["build"] => {
            let site = root().join("target/book");
            build(&site)?;
            println!("Built {}", site.join("index.html").display());
        }
        ["check"] => {
            build(tempfile::tempdir()?.path())?;
            println!("The book has no problems.");
        }
        ["serve"] => serve(3000)?,
        ["serve", "--port", port] => serve(port.parse().context("a port is 0 to 65535")?)?,
        ["help"] | [.., "--help" | "-h"] => println!("{USAGE}"),
        _ => bail!("cannot understand `cargo book {}`\n\n{USAGE}", arguments[1..].join(" ")),
    }
    Ok(())
}

fn build(site: &Path) -> Result<()> {
    let problems = book::build(root(), site)?.problems;
    ensure!(problems.is_empty(), "{} to mend:\n{}", problems.len(), problems.join("\n"));
    Ok(())
}

fn serve(port: u16) -> Result<()> {
    let server = Server::bind(root(), port)?;
    println!("Serving the book on http://127.0.0.1:{}/ (Ctrl-C stops it)", server.port());
    server.run();
    Ok(())
}
