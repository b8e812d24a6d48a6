//! Running an experiment on a VM, for the step programs, the tests and the exercises.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::{Result, StartError, Thread, VmBuilder};

/// Starts a VM and runs `experiment` in its main thread. An exception comes back as text.
pub fn run<R: Send + 'static>(
    vm: VmBuilder,
    experiment: impl FnOnce(&mut Thread) -> Result<R> + Send + 'static,
) -> Result<R, StartError> {
    vm.run(|t| experiment(t).map_err(|_| StartError::Exception(t.describe(t.catch()))))?
}

/// The whole of a program's `main`: runs an experiment, and prints its report or what went wrong.
pub fn print(
    vm: VmBuilder,
    experiment: impl FnOnce(&mut Thread) -> Result<String> + Send + 'static,
) -> ExitCode {
    match run(vm, experiment) {
        Ok(report) => {
            _ = io::stdout().write_all(report.as_bytes()); // the reader may have closed the pipe
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
