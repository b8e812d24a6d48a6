//! The files that pages and traces go to. They tell much about a program, so they are private to
//! their owner. And `siphon --report Main.java` is an easy slip, so the only file that is ever
//! replaced is an earlier one of the same kind.

use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;

const PRIVATE: u32 = 0o600;

/// Opens a file for a text that will begin with `start`.
pub(crate) fn create(path: &Path, start: &str) -> io::Result<File> {
    // The links in these places are the system's own, to pipes and terminals.
    if path == "/dev/stdout" || path == "/dev/stderr" || path.parent() == Some("/dev/fd".as_ref()) {
        return File::options().append(true).open(path);
    }
    if path.is_symlink() {
        return Err(io::Error::other("it is a symbolic link, which is not followed"));
    }
    let mut options = File::options();
    options.read(true).write(true).create(true).mode(PRIVATE).custom_flags(libc::O_NOFOLLOW);
    let mut file = options.open(path)?;
    if file.metadata()?.is_file() {
        let mut earlier = Vec::new();
        Read::take(&file, start.len() as u64).read_to_end(&mut earlier)?;
        if !earlier.is_empty() && earlier != start.as_bytes() {
            return Err(io::Error::other("it holds something else, and is not overwritten"));
        }
        file.set_permissions(Permissions::from_mode(PRIVATE))?;
        file.set_len(0)?;
        file.rewind()?;
    }
    Ok(file)
}

/// Writes a whole text that begins with `start`.
pub(crate) fn write(path: &Path, start: &str, text: &str) -> io::Result<()> {
    create(path, start)?.write_all(text.as_bytes())
}
