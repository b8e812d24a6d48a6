use super::*;
use exercise_lab::{Lab, Run, compile};

const API: [(&str, &str); 2] = [
    ("api/Plugin.java", "package api; public interface Plugin { String greet(Note note); }"),
    ("api/Note.java", "package api; public record Note(String text) {}"),
];
const GREETER: &str = r#"public class Greeter implements api.Plugin {
    public String greet(api.Note note) { return note.text() + ": " + codec.Codec.version(); }
}"#;
/// Another library that everybody has a copy of. It is no part of `api`.
const HIVE: (&str, &str) = ("apiary/Hive.java", "package apiary; public class Hive {}");

fn codec(version: u32) -> String {
    format!(
        "package codec; public class Codec {{ public static int version() {{ return {version}; }} }}"
    )
}

/// Runs `labs/Host.java` with two plugins.
fn host(request: &str) -> Run {
    let plugins = [2, 3].map(|version| {
        let own = [("codec/Codec.java", &*codec(version)), ("Greeter.java", GREETER), HIVE];
        compile(&[&own[..], &API].concat(), None).path().display().to_string()
    });
    let own = [("codec/Codec.java", &*codec(1)), ("08_two_codecs.java", SOURCE), HIVE];
    let sources = [&own[..], &API].concat();
    let lab = Lab::new(env!("CARGO_BIN_EXE_lab-ch02"), "ch02/labs/Host.java", &sources);
    lab.run("-Xlog:class+load", &[request, &plugins[0], &plugins[1]])
}

#[test]
fn each_plugin_uses_the_codec_that_it_brought() {
    let run = host("greet");
    run.prints(&["host: 1", "plugin: 2", "plugin: 3"]);
    for (class, wanted) in [("codec.Codec", 3), ("api.Plugin", 1), ("api.Note", 1)] {
        let times = run.count(&format!("{class} source:"));
        run.insist(times == wanted, format!("{class} was defined {times} times, not {wanted}"));
    }
}

#[test]
fn asking_twice_gives_the_same_class() {
    host("Greeter").prints(&["the plugin's"; 2]);
}

#[test]
fn only_the_api_is_taken_from_the_editor_first() {
    host("apiary.Hive").prints(&["the plugin's"; 2]);
}

#[test]
fn what_a_plugin_lacks_comes_from_the_editor() {
    host("Host").prints(&["shared"; 2]);
    host("Nobody").prints(&["not found"; 2]);
}
