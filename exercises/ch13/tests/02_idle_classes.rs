use super::vm;
use ch03_runtime::event::Event;
use exercises_ch13::lab;
use jdk_samples::{compile, isolated};
use parking_lot::Mutex;
use pretty_assertions::assert_eq;

const PROGRAM: &str = "
interface Shape {}
class Used implements Shape {}
class Zebra {}
class Inspected { void method() {} }
class Element {}
class Unmentioned {}
class Broken { static int value = Integer.parseInt(\"x\"); }
class Main {
    static void run() {
        Object[] all = {new Used(), Zebra.class, new Element[1], Inspected.class.getMethods()};
        try { Broken.value++; } catch (ExceptionInInitializerError expected) {}
    }
}";

/// Runs the program, perhaps with the flag set as the launcher would, and returns the log.
fn log(setting: Option<&str>) -> Vec<String> {
    static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let vm = vm().sink(|event: &dyn Event| {
        LINES.lock().extend((event.tags() == "class,idle").then(|| event.to_string()));
    });
    let flag = vm.flags.iter().find(|flag| flag.name() == "ReportIdleClasses");
    assert!(setting.is_none_or(|text| flag.is_some_and(|flag| flag.set_text(text))));
    lab::boot(vm, Some(&compile(PROGRAM)), |t| {
        let class = lab::load(t, "Main")?;
        lab::call(t, class, "run").map(drop)
    });
    LINES.lock().clone()
}

#[test]
fn the_launcher_can_find_the_flag_and_the_tags() {
    let vm = vm();
    let has = |name| vm.flags.iter().any(|flag| flag.name() == name);
    assert!(has("ReportIdleClasses"), "there is no flag ReportIdleClasses");
    assert!(has("ReportFile"), "the other chapters have gone");
    assert!(vm.log_tags.contains(&"class,idle"), "-Xlog does not know of class+idle");
}

#[test]
fn the_classes_that_were_only_loaded_are_listed() {
    let expected =
        ["Element", "Inspected", "Zebra"].map(|it| format!("{it} was never initialised"));
    isolated(|| assert_eq!(log(Some("true")), expected));
}

#[test]
fn it_is_silent_unless_it_is_asked() {
    isolated(|| assert_eq!(log(None), [""; 0]));
}
