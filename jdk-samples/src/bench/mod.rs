//! The benchmarks: the same programs on a VM and on HotSpot, in turn.
//!
//! Both VMs are timed as whole processes, start-up included. Taking turns spreads a busy spell of
//! the machine over both, and the best of several runs is the one that it disturbed least.

mod measure;
mod suites;

use std::path::Path;
use std::process::ExitCode;

use measure::{Cost, measure};
use suites::{SUITES, Table};

use crate::jdk;

const USAGE: &str = "\
usage: cargo bench -p siphon -- [SUITE...] [--runs N] [PART-OF-A-ROW'S-NAME...]

  startup      Hello World, with each VM's defaults
  interpreter  jdk-samples/bench, with -Xint on both
  compiled     jdk-samples/bench at two lengths, with each VM's defaults
  sync         jdk-samples/bench-sync, with each VM's defaults
  gc           jdk-samples/bench-gc at two sizes, with the same heap and collector on both;
               CMS is compared with the JDK 8 in the folder that JDK8_HOME names

With no suite, it runs the first three.";

/// Benchmarks the VM whose binary is `vm`, and prints tables. Fails if an answer is wrong.
///
/// `arguments` are those of the command line, which `--help` describes.
pub fn benchmark(vm: impl AsRef<Path>, arguments: impl IntoIterator<Item = String>) -> ExitCode {
    match report(vm.as_ref(), arguments.into_iter()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}

fn report(vm: &Path, mut arguments: impl Iterator<Item = String>) -> Result<(), String> {
    let (mut runs, mut suites, mut filters) = (3, Vec::new(), Vec::new());
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {} // Cargo passes this to every benchmark.
            "--runs" => {
                runs =
                    arguments.next().and_then(|n| n.parse().ok()).filter(|&n| n > 0).ok_or(USAGE)?
            }
            flag if flag.starts_with('-') => return Err(USAGE.into()),
            word => match SUITES.iter().find(|(name, _)| *name == word) {
                Some(suite) => suites.push(suite),
                None => filters.push(word.to_lowercase()),
            },
        }
    }
    if suites.is_empty() {
        suites.extend(&SUITES[..3]);
    }

    let mut tables = Vec::new();
    for (_, suite) in suites {
        tables.extend(suite()?);
    }
    let is_wanted = |name: &str| filters.iter().any(|part| name.to_lowercase().contains(part));
    for table in &mut tables {
        table.rows.retain(|row| filters.is_empty() || is_wanted(&row.name));
    }
    tables.retain(|table| !table.rows.is_empty());
    if tables.is_empty() {
        return Err(format!("no row's name contains any of {filters:?}\n{USAGE}"));
    }

    println!("JDK {}, best of {runs}. A ratio under 1 favours Siphon.", jdk().version());
    match tables.iter().map(|table| print_table(table, vm, runs)).sum::<usize>() {
        0 => Ok(()),
        failures => Err(format!("{failures} of the programs went wrong")),
    }
}

/// Measures and prints a table, a row at a time. Returns the number of rows that went wrong.
fn print_table(table: &Table, vm: &Path, runs: usize) -> usize {
    let columns = if table.pause_log.is_some() { &Cost::COLUMNS[..] } else { &Cost::COLUMNS[..2] };
    let titles: String = columns.iter().map(|(title, _)| format!("{title:>27}")).collect();
    println!("\n{}\n{:<24}{titles}", table.title, "");
    println!("{:<24}{}", "", "   Siphon  HotSpot    ratio".repeat(columns.len()));

    let (mut failures, mut ratios) = (0, vec![Vec::new(); columns.len()]);
    for row in &table.rows {
        print!("{:<24}", row.name);
        match measure(table, row, vm, runs * table.repeats) {
            Ok([Cost(ours), Cost(theirs)]) => {
                for (i, &(_, digits)) in columns.iter().enumerate() {
                    let ratio = ours[i] / theirs[i];
                    print!("{:>9.digits$}{:>9.digits$}{ratio:>9.2}", ours[i], theirs[i]);
                    ratios[i].push(ratio);
                }
            }
            Err(problem) => {
                print!("{problem}");
                failures += 1;
            }
        }
        println!();
    }
    if table.rows.len() > 1 && failures == 0 {
        let means = ratios.iter().map(|column| format!("{:>27.2}", geometric_mean(column)));
        println!("{:<24}{}", "geometric mean", means.collect::<String>());
    }
    failures
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
