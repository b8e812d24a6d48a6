//! A whole `jcmd`: `cargo run -p ch12-tools --example knock PID VM.uptime`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

// ANCHOR: ask
/// The reply of a VM to a diagnostic command.
pub fn ask(process: i32, command: &str) -> io::Result<String> {
    let socket = format!("/tmp/.java_pid{process}");
    if !Path::new(&socket).exists() {
        let knock = format!("/tmp/.attach_pid{process}");
        File::create_new(&knock)?;
        // SAFETY: `kill` has no preconditions.
        unsafe { libc::kill(process, libc::SIGQUIT) };
        for _ in (0..1000).take_while(|_| !Path::new(&socket).exists()) {
            std::thread::sleep(Duration::from_millis(10));
        }
        fs::remove_file(knock)?;
    }
    let mut stream = UnixStream::connect(socket)?;
    write!(stream, "1\0jcmd\0{command}\0\0\0")?;
    io::read_to_string(stream)
}
// ANCHOR_END: ask

/// Sends the command line to the VM that it names.
pub fn main() -> io::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let process = words.first().and_then(|word| word.parse().ok()).filter(|&id| id > 1);
    let process =
        process.ok_or_else(|| io::Error::other("give a VM's process id, then a command"))?;
    ask(process, &words[1..].join(" ")).map(|reply| print!("{reply}"))
}
