//! The benchmark suite: each program in `bench` on a VM and on HotSpot, in turn.
//!
//! Both VMs use the same class library and are timed as whole processes, start-up included. Taking
//! turns spreads a busy spell of the machine over both, and the best of several runs is the one
//! that it disturbed least.

use std::path::Path;
use std::process::ExitCode;

use crate::{Output, Sample, jdk, sample, samples};

const USAGE: &str = "usage: cargo bench -p siphon -- [--runs N] [PART-OF-A-NAME...]";

/// The best time, in seconds, and the least peak memory, in MiB, over some runs.
#[derive(Clone, Copy)]
struct Cost {
    time: f64,
    memory: f64,
}

/// Benchmarks the VM whose binary is `vm`, and prints a table. Fails if an answer is wrong.
///
/// `arguments` are those of the command line: `--runs N`, and parts of the names of programs to run.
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
    let (mut runs, mut filters) = (3, Vec::new());
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {} // Cargo passes this to every benchmark.
            "--runs" => {
                runs =
                    arguments.next().and_then(|n| n.parse().ok()).filter(|&n| n > 0).ok_or(USAGE)?
            }
            flag if flag.starts_with('-') => return Err(USAGE.into()),
            name => filters.push(name.to_lowercase()),
        }
    }
    let wanted = |sample: &Sample| {
        filters.is_empty() || filters.iter().any(|part| sample.name().to_lowercase().contains(part))
    };
    let programs: Vec<_> =
        samples().into_iter().filter(|s| s.name().starts_with("bench/") && wanted(s)).collect();
    let hello = Some(sample("Hello")).filter(wanted);
    if programs.is_empty() && hello.is_none() {
        return Err(format!("no benchmark's name contains any of {filters:?}\n{USAGE}"));
    }

    println!("JDK {}, best of {runs}. A ratio under 1 favours Siphon.\n", jdk().version());
    println!("{:<22}{:^27}{:^27}", "", "time (s)", "peak memory (MiB)");
    println!("{:<22}{}", "", "   Siphon  HotSpot    ratio".repeat(2));
    let mut ratios = Vec::new();
    for program in &programs {
        ratios.extend(row(program, vm, &["-Xint"], runs));
    }
    let mut failures = programs.len() - ratios.len();
    if ratios.len() > 1 && failures == 0 {
        let time = geometric_mean(ratios.iter().map(|ratio| ratio.time));
        let memory = geometric_mean(ratios.iter().map(|ratio| ratio.memory));
        println!("{:<22}{time:>27.2}{memory:>27.2}", "geometric mean, -Xint");
    }
    if let Some(hello) = hello {
        // A run this short is noisy, and cheap to repeat.
        failures += usize::from(row(&hello, vm, &[], runs * 10).is_none());
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} of the programs went wrong")) }
}

/// Prints one program's row and returns its ratios, or prints what went wrong.
fn row(program: &Sample, vm: &Path, flags: &[&str], runs: usize) -> Option<Cost> {
    let label = format!("{} {}", program.name().trim_start_matches("bench/"), flags.join(" "));
    let [ours, theirs] = measure(program, [vm, &jdk().java()], flags, runs)
        .inspect_err(|problem| println!("{label:<22}{problem}"))
        .ok()?;
    let ratio = Cost { time: ours.time / theirs.time, memory: ours.memory / theirs.memory };
    println!(
        "{label:<22}{:>9.3}{:>9.3}{:>9.2}{:>9.1}{:>9.1}{:>9.2}",
        ours.time, theirs.time, ratio.time, ours.memory, theirs.memory, ratio.memory
    );
    Some(ratio)
}

fn measure(
    program: &Sample,
    vms: [&Path; 2],
    flags: &[&str],
    runs: usize,
) -> Result<[Cost; 2], String> {
    let answer = program.recorded();
    let mut best = [Cost { time: f64::INFINITY, memory: f64::INFINITY }; 2];
    for _ in 0..runs {
        for (vm, best) in vms.iter().zip(&mut best) {
            let blame = |problem| format!("on {}, {problem}", vm.display());
            let Output { stdout, elapsed, peak_memory, .. } =
                program.expect_exit(program.run_with(vm, flags)).map_err(blame)?;
            if let Some(difference) = program.difference(&answer, &stdout) {
                return Err(blame(difference));
            }
            best.time = best.time.min(elapsed.as_secs_f64());
            best.memory = best.memory.min(peak_memory as f64 / f64::from(1 << 20));
        }
    }
    Ok(best)
}

fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}
