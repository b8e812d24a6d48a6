//! `cargo record [--vm SIPHON] [NAME...]` writes the `.out` file beside each sample.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use jdk_samples::{Jdk, samples};

const USAGE: &str = "usage: cargo record [--vm PATH-TO-SIPHON] [START-OF-A-NAME...]";

fn main() -> ExitCode {
    match record(env::args().skip(1)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}

fn record(mut arguments: impl Iterator<Item = String>) -> Result<(), String> {
    let (mut siphon, mut names) = (None, Vec::new());
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--vm" => siphon = Some(PathBuf::from(arguments.next().ok_or(USAGE)?)),
            flag if flag.starts_with('-') => return Err(USAGE.into()),
            name => {
                names.push(name.trim_start_matches("jdk-samples/").replace(".java", ""));
            }
        }
    }
    let jdk = Jdk::find()?;
    let mut chosen = samples();
    chosen.retain(|s| names.is_empty() || names.iter().any(|name| s.name().starts_with(name)));
    if chosen.is_empty() {
        return Err(format!("JDK {} can run no sample named {names:?}\n{USAGE}", jdk.feature()));
    }

    let mut failures = 0;
    for sample in chosen {
        let vm = if sample.is_siphon_only() { siphon.clone() } else { Some(jdk.java()) };
        let news = match vm {
            _ if !sample.is_recorded_by_this_jdk() => "skipped: another JDK records it".into(),
            None => "skipped: it needs --vm".into(),
            Some(vm) => match sample.record(&vm) {
                Ok(changed) => if changed { "recorded" } else { "unchanged" }.into(),
                Err(problem) => {
                    failures += 1;
                    format!("FAILED: {problem}")
                }
            },
        };
        println!("{:<32}{news}", sample.name());
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} could not be recorded")) }
}
