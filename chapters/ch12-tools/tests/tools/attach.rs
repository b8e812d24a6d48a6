//! `jcmd` and `jinfo`, and the socket that they use.

use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use pretty_assertions::assert_eq;

use crate::running::{Running, assert_holds, record};

#[test]
fn jinfo_reads_any_flag_and_changes_only_the_manageable() {
    let vm = Running::sample("Kitchen", &["-Xmx32m", "-Dsoup=leek", "Kitchen"]);
    let mut session = String::new();
    for line in [
        "jinfo -flag MaxHeapSize PID",
        "jinfo -flag +HeapDumpOnOutOfMemoryError PID",
        "jinfo -flags PID",
        "jinfo -flag MaxHeapSize=64m PID",
    ] {
        let output = vm.try_tool(line).text();
        let lines = output
            .lines()
            .filter(|it| !it.starts_with("\tat "))
            .flat_map(|it| [it.trim_end(), "\n"]);
        session += &format!("$ {}\n{}", line.replace("PID", "$PID"), String::from_iter(lines));
    }
    let flags = "-XX:+HeapDumpOnOutOfMemoryError -XX:MaxHeapSize=33554432 -XX:+UseSerialGC\n";
    assert_holds(
        &session,
        &["-XX:MaxHeapSize=33554432\n", flags, "flag 'MaxHeapSize' cannot be changed"],
    );
    record("jinfo", &session);
    assert_holds(&vm.tool("jinfo PID"), &["soup=leek", "VM Flags:", "java_command: Kitchen"]);
}

#[test]
fn jcmd_finds_its_commands() {
    let vm = Running::sample("Kitchen", &["-Xms32m", "-Xmx32m", "Kitchen"]);
    let help = vm.tool("jcmd PID help");
    record("help", &help);
    // The agent has a test of its own, and these two need arguments.
    let is_plain = |name: &&str| {
        !["ManagementAgent.start_local", "GC.heap_dump", "VM.set_flag"].contains(name)
    };
    let names: Vec<_> =
        help.lines().filter(|it| it.contains('.') && !it.contains(' ')).filter(is_plain).collect();
    assert!(names.len() > 10, "{help}");
    for name in names {
        assert_holds(&vm.ask(&format!("help {name}")), &["0\n", name, "Impact: "]);
        assert!(vm.ask(name).starts_with("0\n"), "{name}: {}", vm.ask(name));
    }
    let heap = vm.tool("jcmd PID GC.heap_info");
    assert_holds(&heap, &["Tenured Gen", "Eden Space", "Metaspace"]);
    record("heap_info", &heap);
    assert_eq!(vm.ask("VM.set_flag HeapDumpPath \"a b\""), "0\n");
    assert_holds(&vm.ask("VM.flags -all"), &["HeapDumpPath", "= a b", "{manageable} {management}"]);
    record("knock", &vm.ask("VM.uptime"));
}

#[test]
fn a_bad_command_gets_a_reason() {
    let vm = Running::sample("Kitchen", &["Kitchen"]);
    for (command, why) in [
        ("GC.tidy", "Unknown diagnostic command 'GC.tidy'. Try 'help'."),
        ("Thread.print -x", "Unknown argument '-x' in diagnostic command."),
        ("Thread.print -l=maybe", "Improper value in '-l=maybe'"),
        ("GC.heap_dump", "The argument 'filename' is mandatory."),
        ("GC.heap_dump -gz=10 x", "Compression level out of range (1-9): 10"),
        ("GC.heap_dump 'x", "The ' in the command is never closed"),
        ("VM.set_flag Nonsense 1", "no such flag 'Nonsense'"),
        (
            "VM.set_flag PrintConcurrentLocks 2",
            "flag 'PrintConcurrentLocks' is a bool, which '2' is not",
        ),
    ] {
        assert_eq!(vm.ask(command), format!("-1\n{why}\n"));
    }
}

#[test]
fn the_vm_outlives_malformed_requests_and_clients_that_hang_up() {
    let vm = Running::sample("Kitchen", &["Kitchen"]);
    vm.ask("VM.uptime");
    let send = |bytes: &[u8]| {
        let mut stream = UnixStream::connect(vm.socket()).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    };
    let malformed = "-1\nA request is five short texts, each ended by a zero byte\n";
    for (request, reply) in [
        (&b""[..], malformed),
        (b"1\0jcmd\0VM.upt", malformed),
        (&[b'x'; 16 << 10], malformed),
        (b"2\0", "101\nSiphon speaks version 1 of the protocol\n"),
        (b"1\0\xff\0\0\0\0", "-1\nOperation \u{fffd} not recognized!\n"),
        (b"1\0load\0instrument\0false\0x.jar\0", "-1\nSiphon does not have agents\n"),
    ] {
        let stream = send(request);
        _ = stream.shutdown(Shutdown::Write);
        assert_eq!(io::read_to_string(stream).unwrap(), reply);
    }
    drop(send(b"1\0inspectheap\0\0\0\0"));
    assert_holds(&vm.ask("VM.version"), &["0\nSiphon version"]);

    std::fs::remove_file(vm.socket()).unwrap();
    assert_holds(&vm.ask("VM.version"), &["0\nSiphon version"]);
    assert_eq!(vm.finish(), (Some(0), String::new()));
}

#[test]
fn a_vm_can_keep_tools_out() {
    let mut vm = Running::sample("Kitchen", &["-XX:+DisableAttachMechanism", "Kitchen"]);
    vm.counters();
    assert_holds(&vm.try_tool("jstack PID").text(), &["does not support the attach mechanism"]);
    std::fs::write(vm.folder.path().join(format!(".attach_pid{}", vm.id())), "").unwrap();
    vm.signal(libc::SIGQUIT);
    vm.read_until("Full thread dump");
    assert!(!vm.socket().exists());
}

#[test]
fn a_vm_that_hears_no_signals_listens_from_the_start() {
    let vm = Running::sample("Kitchen", &["-Xrs", "Kitchen"]);
    assert!(vm.socket().exists());
    assert_holds(&vm.ask("VM.command_line"), &["jvm_args: -Xrs"]);
    assert_eq!(vm.finish().0, Some(0));
}
