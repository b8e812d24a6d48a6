use super::*;
use jdk_samples::{compile, jdk, run};
use pretty_assertions::assert_eq;

/// Checks your answer, and then that `java` agrees with it.
#[track_caller]
fn obeys(environment: &[(&str, &str)], command: &str, megabytes: u32) {
    assert_eq!(max_heap(environment, command), Some(&*format!("{megabytes}m")));
    let classes = compile("class App { public static void main(String[] args) {} }");
    let mut java = jdk().tool("java");
    java.current_dir(classes.path()).envs(environment.iter().copied());
    let flags = run(java.arg("-XX:+PrintFlagsFinal").args(command.split(' '))).success();
    let row = flags.lines().find(|line| line.contains(" MaxHeapSize ")).expect("it has the flag");
    assert!(row.contains(&format!("= {} ", megabytes << 20)), "java says {row}");
}

#[test]
fn the_last_setting_wins_however_it_is_spelt() {
    obeys(&[], "-Xmx96m -XX:MaxHeapSize=64m -Xms32m App", 64);
    obeys(&[], "-XX:MaxHeapSize=64m -Xmx96m -Dnote=-Xmx32m App", 96);
    assert_eq!(max_heap(&[], "-Xms64m App"), None);
}

#[test]
fn what_follows_the_program_is_the_programs() {
    obeys(&[], "-cp . --add-opens java.base/java.util=ALL-UNNAMED -Xmx64m App -Xmx96m", 64);
    assert_eq!(max_heap(&[], "-jar app.jar -Xmx4g"), None);
    assert_eq!(max_heap(&[], "-jar -Xmx4g app.jar"), Some("4g"));
}

#[test]
fn two_variables_come_before_the_command_and_one_after() {
    let (tool, launcher) = (("JAVA_TOOL_OPTIONS", "-Xmx32m"), ("JDK_JAVA_OPTIONS", "-ea -Xmx64m"));
    obeys(&[tool], "App", 32);
    obeys(&[launcher, tool], "App", 64);
    obeys(&[launcher, tool, ("JAVA_OPTS", "-Xmx256m")], "-Xmx96m App", 96);
    obeys(&[("_JAVA_OPTIONS", "-Xmx128m"), tool], "-Xmx96m App", 128);
}
