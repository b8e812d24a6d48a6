//! The end of the process. By the time that `System.exit` gets here, the library has run the
//! shutdown hooks.

/// Ends the process, whatever its other threads are doing.
pub fn halt(status: i32) -> ! {
    std::process::exit(status)
}

plain_exports! {
    /// This comes before the shutdown hooks, which is too early for anything of ours.
    fn JVM_BeforeHalt() {}

    /// `Runtime.halt`. It never returns to the launcher, so what was left for the end is done here.
    fn JVM_Halt(status: i32) {
        crate::jni::with_current(|t| t.run_exit_steps());
        halt(status);
    }
}
