//! The ways to name a program and to set it up.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use indoc::indoc;
use jdk_samples::{compile, compile_files, jdk};
use pretty_assertions::assert_eq;

use crate::desk::{Desk, ECHO};

#[test]
fn what_follows_the_class_belongs_to_the_program() {
    let output = Desk::with(ECHO).agree("-Dmy.a=1 -Dmy.b -Dmy.a=x=y Echo -Dmy.c=3 @file -version");
    assert_eq!(
        output.success(),
        "[-Dmy.c=3, @file, -version]\njava.class.path=.\nmy.a=x=y\nmy.b=\n"
    );
}

#[test]
fn jars_are_run_and_found_by_wildcard() {
    let mut desk = Desk::empty();
    desk.copy(&compile(ECHO), "lib");
    desk.jar("--create --file lib/echo.jar --main-class Echo -C lib Echo.class");
    desk.agree("-cp ignored -jar -Dmy.a=1 lib/echo.jar one").success();
    desk.agree("--class-path=nowhere:lib/* Echo").success();
    desk.set("CLASSPATH", "lib/*");
    desk.agree("Echo").success();
}

#[test]
fn options_come_from_files_and_variables() {
    let mut desk = Desk::with(ECHO);
    desk.write("more", "# comment\r\n\"-Dmy.a=two \\\r\n   words\"\r\nEcho @first");
    desk.set("JAVA_TOOL_OPTIONS", "-Dmy.a=lost '-Dmy.b=a b'");
    desk.set("JDK_JAVA_OPTIONS", "-cp . -Dmy.c=lost");
    desk.set("_JAVA_OPTIONS", "-Dmy.c=last");
    assert!(desk.agree("@more second").success().contains("my.a=two words\nmy.b=a b\nmy.c=last"));
}

#[test]
fn arguments_and_paths_need_not_be_ascii_or_utf8() {
    let desk = Desk::empty();
    desk.copy(&compile(ECHO), "我的 类");
    let output = desk.agree_on(&["-cp", "我的 类", "-Dmy.名=值", "Echo", "你好", "😀", ""]);
    assert!(output.success().starts_with("[你好, 😀, ]"));
    let words = ["-cp".as_bytes(), "我的 类".as_bytes(), b"-Dmy.a=\xff", b"Echo", b"caf\xe9"];
    desk.agree_on(&words.map(OsStr::from_bytes)).success();
}

#[test]
fn a_chinese_path_needs_no_locale() {
    let desk = Desk::empty();
    desk.copy(&compile(ECHO), "类");
    let output = jdk_samples::run(
        desk.command(crate::SIPHON)
            .env_clear()
            .env("JAVA_HOME", jdk().home())
            .args(["-cp", "类", "Echo", "好"]),
    );
    assert_eq!(output.success(), "[好]\njava.class.path=类\n");
}

#[test]
fn a_script_names_its_release_in_one_argument() {
    let desk = Desk::empty();
    desk.write("script", format!("#!siphon --source 17{ECHO}"));
    assert!(
        desk.agree_on(&["--source 17 -Dmy.a=1", "script", "x"]).success().ends_with("my.a=1\n")
    );
}

#[test]
fn no_two_chapters_declare_the_same_flag() {
    let mut names: Vec<_> = siphon::vm().flags.iter().map(|flag| flag.name()).collect();
    names.sort();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn assertions_are_switched_by_class_and_by_package() {
    let desk = Desk::with(indoc! {"
        package a.b;
        public class Main {
            public static void main(String[] args) {
                System.out.println(Main.class.desiredAssertionStatus());
                System.out.println(String.class.desiredAssertionStatus());
                Main.class.getClassLoader().setClassAssertionStatus(\"Other\", true);
                System.out.println(Main.class.desiredAssertionStatus());
            }
        }"});
    for options in ["", "-ea", "-esa", "-ea -da:a...", "-ea:a.b.Main -da:a.b..."] {
        desk.agree(&format!("{options} a.b.Main")).success();
    }
}

#[test]
fn modules_are_run_opened_and_listed() {
    let main = indoc! {r#"
        package p;
        public class Main {
            public static void main(String[] args) {
                System.out.println(Main.class.getModule());
                System.out.println(Object.class.getModule().isOpen("java.util", Main.class.getModule()));
            }
        }"#};
    let desk = Desk::empty();
    let sources = [("module-info.java", "module m {}"), ("p/Main.java", main)];
    desk.copy(&compile_files(&sources, &[]).unwrap(), "modules/m");
    let opens = "--add-opens java.base/java.io=m --add-opens=java.base/java.util=m";
    assert_eq!(
        desk.agree(&format!("-p modules {opens} -m m/p.Main")).success(),
        "module m\ntrue\n"
    );
    desk.agree("--limit-modules java.sql --list-modules").success();
    desk.both_fail("-m absent/p.Main", "Module absent not found");
    let forged =
        desk.siphon("-Djdk.module.addopens.0=java.base/java.util=m -p modules -m m/p.Main");
    assert_eq!(forged.stdout, "module m\nfalse\n");
    assert!(forged.stderr.contains("-Djdk.module.addopens.0"), "{forged}");
}

#[test]
fn the_bootstrap_loader_takes_patches_and_an_appended_path() {
    let desk = Desk::with(indoc! {"
        public class Main {
            public static void main(String[] args) throws Exception {
                Class<?> found = Class.forName(args[0], false, null);
                System.out.println(found.getModule().getName());
            }
        }"});
    desk.copy(&compile(ECHO), "boot");
    assert_eq!(desk.agree("-Xbootclasspath/a:boot Main Echo").success(), "null\n");
    desk.write("source/java/util/Extra.java", "package java.util; public class Extra {}");
    let javac = "--patch-module java.base=source -d patch source/java/util/Extra.java";
    jdk_samples::run(desk.command(jdk().home().join("bin/javac")).args(javac.split(' '))).success();
    let output = desk.agree("--patch-module java.base=patch Main java.util.Extra");
    assert_eq!(output.success(), "java.base\n");
}

#[test]
fn the_vm_waits_for_other_threads_and_then_runs_the_hooks() {
    let desk = Desk::with(indoc! {r#"
        public class Main {
            public static void main(String[] args) {
                Thread main = Thread.currentThread();
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                new Thread(() -> {
                    try { main.join(); } catch (InterruptedException e) {}
                    System.out.println("last");
                    if (args[0].equals("exit")) System.exit(7);
                    if (args[0].equals("halt")) Runtime.getRuntime().halt(8);
                }).start();
                if (args[0].equals("throw")) throw new IllegalStateException("oops");
            }
        }"#});
    for (how, code) in [("return", 0), ("throw", 1), ("exit", 7), ("halt", 8)] {
        assert_eq!(desk.agree(&format!("Main {how}")).code(), Some(code));
    }
}

#[test]
fn main_may_be_an_instance_method_where_the_jdk_allows() {
    let desk = Desk::with("class Main { void main() { System.out.println(this.getClass()); } }");
    let output = desk.agree("--enable-preview Main");
    assert_eq!(output.code(), Some(if jdk().feature() == 17 { 1 } else { 0 }));
}

#[test]
fn the_log_is_selected_decorated_and_sent_to_a_file() {
    let desk = Desk::with(ECHO);
    let line =
        |output: &str| output.lines().find(|it| it.contains("lang.Object ")).map(String::from);
    let verbose = line(&desk.siphon("-verbose:class Echo").success()).unwrap();
    assert!(verbose.ends_with("s][info][class,load] java.lang.Object source: jrt:/java.base"));

    let output = desk.siphon("-Xlog:class*,class+load=off:file=log.txt:tags,level Echo");
    assert_eq!(line(&output.success()), None);
    let logged = line(&fs::read_to_string(desk.path("log.txt")).unwrap()).unwrap();
    assert!(logged.starts_with("[info][class,link] java.lang.Object trusted"), "{logged}");
}

#[test]
fn the_version_names_both_the_jdk_and_the_vm() {
    let (short, long) = (Desk::empty().siphon("-version"), Desk::empty().siphon("--version"));
    for text in [short.stderr, long.success()] {
        assert!(text.contains(jdk().version()) && text.contains("\nSiphon "), "{text}");
    }
}

#[test]
fn flags_that_only_tune_are_named_in_one_warning() {
    let output = Desk::with(ECHO)
        .siphon("-XX:+AlwaysPreTouch -Xint -Xlog:gc,cds -XX:G1ReservePercent=15 Echo");
    let names = "-XX:+AlwaysPreTouch -Xlog:cds -XX:G1ReservePercent=15";
    assert_eq!(
        output.stderr,
        format!("Siphon warning: Ignoring what Siphon does not have: {names}\n")
    );
    output.success();
}

#[test]
fn print_flags_final_shows_what_was_chosen() {
    let table = Desk::empty().siphon("-Xmx64m -XX:+PrintFlagsFinal --version").success();
    let row = table.lines().find(|row| row.contains(" MaxHeapSize ")).unwrap();
    let words: Vec<_> = row.split_whitespace().collect();
    assert_eq!(words.join(" "), "size_t MaxHeapSize = 67108864 {product} {command line}");
}
