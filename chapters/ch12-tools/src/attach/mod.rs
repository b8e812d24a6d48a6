//! Attaching: how `jstack`, `jmap`, `jinfo` and `jcmd` get a running VM to do something.
//!
//! Nothing listens until a tool knocks, by leaving a file and sending SIGQUIT. Then one thread
//! answers on a Unix socket, one request at a time, for as long as the VM runs.

pub mod protocol;

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ch03_runtime::Thread;
use ch05_natives::jvm::signal;
use protocol::Request;

use crate::commands::{self, Answer, java};
use crate::dump::histogram::histogram;
use crate::threads::text::thread_dump;
use crate::{
    DISABLE_ATTACH_MECHANISM, PRINT_CLASS_HISTOGRAM, START_ATTACH_LISTENER, dump, settings, system,
};

/// How long a client may keep the others waiting, by not sending or by not reading.
const PATIENCE: Duration = Duration::from_secs(10);

static IS_LISTENING: AtomicBool = AtomicBool::new(false);

fn socket_path() -> PathBuf {
    Path::new(system::MEETING_PLACE).join(format!(".java_pid{}", std::process::id()))
}

/// Gets ready to hear a knock.
pub(crate) fn prepare(t: &mut Thread) {
    // A tool that found a dead process's socket here would try that, and never knock.
    _ = fs::remove_file(socket_path());
    let hears_knocks = signal::catch_quit(t.vm, on_quit);
    if (START_ATTACH_LISTENER.get() || !hears_knocks) && !DISABLE_ATTACH_MECHANISM.get() {
        listen(t);
    }
}

// ANCHOR: quit
/// SIGQUIT is a knock if a tool has left its file. If not, somebody wants a thread dump.
fn on_quit(t: &mut Thread) {
    let name = format!(".attach_pid{}", std::process::id());
    let is_knock = [".", system::MEETING_PLACE].iter().any(|folder| {
        let file = fs::symlink_metadata(Path::new(folder).join(&name));
        file.is_ok_and(|file| file.uid() == system::user_id())
    });
    // Something that cleans `/tmp` may have taken the last socket away.
    let is_deaf = !IS_LISTENING.load(Relaxed) || !socket_path().exists();
    if is_knock && is_deaf && !DISABLE_ATTACH_MECHANISM.get() {
        return listen(t);
    }
    let mut text = thread_dump(t, false) + &commands::heap_summary(t.vm);
    if PRINT_CLASS_HISTOGRAM.get() {
        text += &histogram(t, true);
    }
    t.blocking(|| _ = writeln!(io::stdout(), "{text}"));
}
// ANCHOR_END: quit

fn listen(t: &mut Thread) {
    let bound = system::create_temporary(&socket_path(), |draft| {
        let listener = UnixListener::bind(draft)?;
        fs::set_permissions(draft, Permissions::from_mode(0o600)).map(|()| listener)
    });
    let started = bound.and_then(|listener| {
        system::start_daemon(t, "Attach Listener", move |t| {
            loop {
                match t.blocking(|| listener.accept()) {
                    // A client that has gone away is nobody's problem but its own.
                    Ok((stream, _)) => _ = t.scope(|t| serve(t, stream)),
                    // The process is out of file descriptors, perhaps not for long.
                    Err(_) => t.blocking(|| std::thread::sleep(PATIENCE / 100)),
                }
            }
        })
    });
    match started {
        Ok(()) => IS_LISTENING.store(true, Relaxed),
        Err(error) => crate::warn(format_args!("tools cannot attach to this VM: {error}")),
    }
}

// ANCHOR: serve
fn serve(t: &mut Thread, mut stream: UnixStream) -> io::Result<()> {
    if system::peer_user_id(&stream) != Some(system::user_id()) {
        return Ok(());
    }
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let reply = match t.blocking(|| Request::read(&stream)) {
        Ok(request) => protocol::reply(perform(t, &request)),
        Err(refusal) => refusal.into_bytes(),
    };
    t.blocking(|| stream.write_all(&reply))
}
// ANCHOR_END: serve

// ANCHOR: perform
fn perform(t: &mut Thread, Request { operation, arguments }: &Request) -> Answer {
    let [first, second, third] = arguments.each_ref().map(String::as_str);
    match operation.as_str() {
        "jcmd" => commands::execute(t, first),
        "threaddump" => Ok(thread_dump(t, first.contains('l'))),
        "inspectheap" => save(histogram(t, first != "-all"), second),
        "dumpheap" => commands::heap_dump(t, first, second != "-all", third),
        "printflag" => settings::get(t.vm, first).map(|flag| flag.spelling() + "\n"),
        "setflag" => settings::set(t.vm, first, second).map(|()| String::new()),
        "properties" => java::system_properties(t),
        "agentProperties" => java::agent_properties(t),
        "load" => Err("Siphon does not have agents".into()),
        _ => Err(format!("Operation {operation} not recognized!")),
    }
}
// ANCHOR_END: perform

/// Answers with a text, unless a file has been named for it.
fn save(text: String, file: &str) -> Answer {
    if file.is_empty() {
        return Ok(text);
    }
    let written =
        dump::create_private(file.as_ref()).and_then(|mut it| it.write_all(text.as_bytes()));
    written.map_err(|error| format!("Unable to write {file}: {error}"))?;
    Ok(format!("Heap inspection file created: {file}\n"))
}
