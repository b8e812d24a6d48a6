//! The helper's own tests, with HotSpot standing in for the VM under test.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, thread};

use jdk_samples::*;
use pretty_assertions::assert_eq;
use tempfile::TempDir;

/// A sample named `Demo` in a folder of its own, whose path has a space and Chinese in it.
fn demo(header: &str, main: &str, rest: &str) -> (TempDir, Result<Sample, String>) {
    let folder = tempfile::Builder::new().prefix("样本 ").tempdir().unwrap();
    let main = format!("public static void main(String[] args) throws Exception {{ {main} }}");
    let source = format!("{header}\npublic class Demo {{ {main} }}\n{rest}");
    fs::write(folder.path().join("Demo.java"), source).unwrap();
    fs::create_dir(folder.path().join("v2")).unwrap();
    fs::write(folder.path().join("v2/Base.java"), "final class Base {}").unwrap();
    let sample = Sample::open(folder.path(), "Demo");
    (folder, sample)
}

fn on_hotspot(header: &str, main: &str, rest: &str) -> Output {
    demo(header, main, rest).1.unwrap().run_on(jdk().java())
}

#[test]
fn every_recording_is_what_hotspot_prints() {
    let mut samples = samples();
    // The benchmark checks its answers against the recordings on every JDK.
    samples.retain(|s| s.is_recorded_by_this_jdk() || s.name().starts_with("bench/"));
    samples.retain(|s| !s.is_siphon_only());
    let stale: Vec<_> = (samples.iter())
        .filter_map(|s| Some(format!("{}: {}", s.name(), s.check_recording().err()?)))
        .collect();
    assert!(stale.is_empty(), "{}\nRun `cargo record`.", stale.join("\n"));
}

#[test]
fn threads_that_compile_the_same_source_share_one_entry() {
    let source = format!("public record Pair(int a) {{ class In {{}} }} // {}", std::process::id());
    let [first, second] = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| compile(&source))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(first.path(), second.path());
    assert_eq!(first.names(), ["Pair$In", "Pair"]);
    assert_eq!(first.bytes("Pair")[..4], [0xCA, 0xFE, 0xBA, 0xBE]);
    fs::remove_dir_all(first.path().parent().unwrap()).unwrap();
}

#[test]
fn javacs_errors_name_the_file_without_its_folder() {
    let errors = compile_files(&[("Bad.java", "class Bad { int x = \"é\"; }")], &[]).unwrap_err();
    assert!(errors.starts_with("Bad.java:1: error: incompatible types"), "{errors}");
    assert!(errors.contains('é'), "{errors}");
}

#[test]
fn a_header_saved_on_windows_gives_flags_arguments_and_a_filter() {
    let header = "\u{feff}// Prose: ignored.\r\n// flags: -Dx=y\r\n// args: 好\r\n// keep: y\r\n";
    let main =
        r#"System.out.println("no"); System.out.println(System.getProperty("x") + args[0]);"#;
    assert_eq!(on_hotspot(header, main, "").success(), "y好\n");
}

#[test]
fn a_misspelt_header_is_an_error() {
    let problem = demo("// flag: -ea", "", "").1.unwrap_err();
    assert_eq!(problem, "cannot understand the header `// flag: -ea`");
}

#[test]
fn set_up_steps_break_classes() {
    for (header, error) in [
        ("// delete: Base", "NoClassDefFoundError"),
        ("// patch: Base cafebabe deadbeef", "ClassFormatError"),
        ("// recompile: v2", "IncompatibleClassChangeError"),
    ] {
        let output = on_hotspot(header, "new Sub();", "class Base {} class Sub extends Base {}");
        assert!(output.stderr.contains(error), "{header}: {output}");
    }
}

#[test]
fn a_hidden_class_is_off_the_class_path_but_readable() {
    let main = r#"System.out.println(Demo.class.getResource("P.class"));
        System.out.println(java.nio.file.Path.of("hidden/P.class").toRealPath());"#;
    let output = on_hotspot("// hide: P", main, "class P {}");
    assert_eq!(output.success(), "null\n/sample/hidden/P.class\n");
}

#[test]
fn a_recording_goes_stale_and_is_made_again() {
    let main = r#"System.err.println("err"); System.out.println("out"); System.exit(3);"#;
    let (folder, sample) = demo("// exit: 3", main, "");
    let sample = sample.unwrap();
    fs::write(folder.path().join("Demo.out"), "old\n").unwrap();
    assert!(sample.check_recording().is_err());
    assert_eq!(sample.record(&jdk().java()), Ok(true));
    assert_eq!(sample.recorded(), "out\nerr\n");
    assert_eq!(sample.record(&jdk().java()), Ok(false));
}

#[test]
fn a_vm_that_prints_something_else_is_caught() {
    let sample = demo("", r#"System.out.println(Integer.getInteger("n", 1));"#, "").1.unwrap();
    assert_eq!(sample.compare(&jdk().java(), &["-Dn=1"]), Ok(()));
    assert!(sample.compare(&jdk().java(), &["-Dn=2"]).is_err());
    assert!(sample.compare(&jdk().java(), &["-Xbad"]).unwrap_err().contains("exited with code 1"));
    check_samples(jdk().java(), |sample| sample.name() == "Hello");
}

#[test]
fn shape_ignores_what_varies_and_nothing_else() {
    let first = shape("[0.012s][info ] Object@1b6d3586 at 0x00ff, 1,024 bytes from file:/a\n");
    assert_eq!(first, shape("[1.5s][info] Object@abcdef at 0x7, 3 bytes from /b\n"));
    assert_ne!(first, shape("[1.5s][info] String@abcdef at 0x7, 3 bytes from /b\n"));
}

#[test]
fn a_file_is_named_after_its_top_level_class_however_that_is_indented() {
    let classes = compile("  class A {\npublic class In {}\n  }\n  public class B {}");
    assert_eq!(classes.names(), ["A$In", "A", "B"]);
}

#[test]
fn a_program_that_hangs_is_stopped() {
    let classes =
        compile("class Main { public static void main(String[] args) { while (true) {} } }");
    let mut java = jdk().tool("java");
    java.arg("-cp").arg(classes.path()).arg("Main");
    assert_eq!(run_within(&mut java, Duration::from_millis(200)).status, Status::TimedOut);
}

#[test]
fn an_isolated_body_runs_in_another_process() {
    let child = isolated_output(|| print!("{}", std::process::id())).success();
    assert_ne!(child.parse::<u32>().unwrap(), std::process::id());
}

#[test]
#[should_panic(expected = "the body's own message")]
fn an_isolated_panic_fails_the_test() {
    isolated(|| panic!("the body's own message"));
}

#[test]
#[should_panic(expected = "the process")]
fn an_isolated_crash_fails_only_its_test() {
    isolated(|| std::process::abort());
}

#[test]
fn the_benchmark_checks_answers_and_names() {
    let bench = |vm: &Path, name: &str| benchmark(vm, ["--runs", "1", name].map(String::from));
    assert_eq!(bench(&jdk().java(), "hello"), ExitCode::SUCCESS);
    assert_eq!(bench(&jdk().home().join("bin/javap"), "hello"), ExitCode::FAILURE);
    assert_eq!(bench(&jdk().java(), "no such program"), ExitCode::FAILURE);
}
