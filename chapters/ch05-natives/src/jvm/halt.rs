//! The end of the process. By the time that `System.exit` gets here, the library has run the
//! shutdown hooks.

/// Ends the process, whatever its other threads are doing.
pub fn halt(status: i32) -> ! {
    std::process::exit(status)
}

plain_exports! {
    /// A VM's chance to write its reports while Java code can still run. We have none to write.
    fn JVM_BeforeHalt() {}

    /// `Runtime.halt`.
    fn JVM_Halt(status: i32) {
        halt(status);
    }
}
