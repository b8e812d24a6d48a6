//! Runs the benchmarks of `jdk-samples` on Siphon and on HotSpot, and prints the ratios.

fn main() -> std::process::ExitCode {
    jdk_samples::benchmark(env!("CARGO_BIN_EXE_siphon"), std::env::args().skip(1))
}
