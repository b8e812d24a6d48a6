//! Class data sharing is HotSpot's archive of classes and objects from an earlier run.
//!
//! Siphon has no archive. These are the answers that HotSpot gives under `-Xshare:off`, on which
//! the library builds everything afresh.

use ch03_runtime::prelude::*;

exports! {
    /// Whether an archive is in use.
    fn JVM_IsSharingEnabled(_t) -> bool {
        Ok(false)
    }

    /// Whether one is being written.
    fn JVM_IsCDSDumpingEnabled(_t) -> bool {
        Ok(false)
    }

    /// Whether the classes to put in one are being listed.
    fn JVM_IsDumpingClassList(_t) -> bool {
        Ok(false)
    }

    /// Fills a class's static fields from the archive. It finds them still null, and carries on.
    fn JVM_InitializeFromArchive(_t, _class: Handle) {
        Ok(())
    }
}

plain_exports! {
    /// The first three questions in one, with a bit for each.
    fn JVM_GetCDSConfigStatus() -> i32 {
        0
    }

    /// A fixed seed makes an archive reproducible. Zero lets the library choose its own.
    fn JVM_GetRandomSeedForDumping() -> i64 {
        0
    }
}
