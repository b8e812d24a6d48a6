use super::*;
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

/// Writes 100,000 bytes, one at a time, to the stream that `wrap` makes of `file`. Returns the
/// calls to the natives that write one byte, and many.
fn crossings(wrap: &str) -> [u64; 2] {
    let folder = tempfile::tempdir().unwrap();
    let java = format!(
        r#"import java.io.*;
        class Main {{
            static String run() throws IOException {{
                OutputStream file = new FileOutputStream(System.getProperty("file"));
                try (OutputStream out = {wrap}) {{
                    for (int i = 0; i < 100_000; i++) out.write(i);
                }}
                return "";
            }}
        }}"#
    );
    let mut vm = ch05_natives::vm().libraries(Counting);
    vm.options.properties.push(("file".into(), folder.path().join("bytes").into()));
    exercises_ch05::run(vm, &java);
    assert_eq!(folder.path().join("bytes").metadata().unwrap().len(), 100_000);
    let calls = CALLS.lock().unwrap();
    let count = |name| calls.get(&format!("java.io.FileOutputStream.{name}")).copied();
    ["write", "writeBytes"].map(|name| count(name).unwrap_or(0))
}

#[test]
fn a_bare_stream_crosses_for_every_byte() {
    isolated(|| assert_eq!(crossings("file"), [100_000, 0]));
}

#[test]
fn a_buffered_stream_crosses_for_every_buffer() {
    isolated(|| assert_eq!(crossings("new BufferedOutputStream(file, 8192)"), [0, 13]));
}
