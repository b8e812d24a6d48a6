//! `cargo book`: the command line.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use book::{Options, Report, Server, root};
use lexopt::prelude::*;

const USAGE: &str = "\
cargo book          check the book, and build it into target/book
cargo book check    only check it
cargo book serve    serve it on 127.0.0.1, rebuild it on each save, and run its code
    --port N            on this port, in place of 3000
    --siphon FILE       with this binary, in place of a release build of its own
    --timeout SECONDS   stopping a Java program after this long, in place of 60";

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
    let (command, options) = match read_arguments() {
        Ok(arguments) => arguments,
        Err(problem) => bail!("{problem:#}\n\n{USAGE}"),
    };
    match command.as_deref() {
        None | Some("build") => {
            let site = root().join("target/book");
            expect_no_problems(&book::build(root(), &site)?)?;
            println!("Built {}", site.join("index.html").display());
        }
        Some("check") => {
            expect_no_problems(&book::check(root())?)?;
            println!("The book has no problems.");
        }
        Some("serve") => {
            let server = Server::bind(root(), options)?;
            book::kill_children_on_exit()?;
            println!("Open {}\nCtrl-C stops the server.", server.url());
            server.run();
        }
        Some("help") => println!("{USAGE}"),
        Some(other) => bail!("cannot understand `cargo book {other}`\n\n{USAGE}"),
    }
    Ok(())
}

fn read_arguments() -> Result<(Option<String>, Options)> {
    let (mut command, mut options) = (None, Options::default());
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        let serving = command.as_deref() == Some("serve");
        match argument {
            Short('h') | Long("help") => return Ok((Some("help".to_owned()), options)),
            Value(name) if command.is_none() => command = Some(name.string()?),
            Long("port") if serving => {
                options.port = parser.value()?.parse().ok().context("a port is 0 to 65535")?;
            }
            Long("siphon") if serving => {
                let file = PathBuf::from(parser.value()?);
                ensure!(file.is_file(), "there is no file {}", file.display());
                options.siphon = Some(std::path::absolute(file)?);
            }
            Long("timeout") if serving => {
                let seconds = parser.value()?.parse().ok().filter(|&seconds| seconds > 0);
                options.timeout = Duration::from_secs(seconds.context("a timeout is 1 or more")?);
            }
            _ => return Err(argument.unexpected().into()),
        }
    }
    Ok((command, options))
}

fn expect_no_problems(Report { problems, .. }: &Report) -> Result<()> {
    ensure!(problems.is_empty(), "{} to mend:\n{}", problems.len(), problems.join("\n"));
    Ok(())
}
