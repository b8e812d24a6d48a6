use super::*;
use exercise_lab::{Lab, compile};
use jdk_samples::Classes;

const PACKER: (&str, &str) =
    ("Packer.java", r#"class Packer { String pack(String text) { return "zip " + text; } }"#);
const TURBO: &str = r#"
class TurboJam extends RuntimeException {}
class TurboPacker extends Packer {
    String pack(String text) {
        if (text.equals("toffee")) throw new TurboJam();
        if (text.equals("bomb")) throw new IllegalStateException("the disk is on fire");
        return "turbo " + text;
    }
}
class TurboLevel extends Number {
    public int intValue() { return 9; }
    public long longValue() { return 9; }
    public float floatValue() { return 9; }
    public double doubleValue() { return 9; }
}"#;

fn turbo() -> Classes {
    compile(&[("Turbo.java", TURBO)], Some(&compile(&[PACKER], None)))
}

/// `labs/Backup.java`, on a class path that lacks Turbo.
fn backup() -> Lab {
    let (vm, sources) =
        (env!("CARGO_BIN_EXE_lab-ch02"), [PACKER, ("09_optional_jar.java", SOURCE)]);
    Lab::against(Some(&turbo()), vm, "ch02/labs/Backup.java", &sources)
}

#[test]
fn the_plain_way_needs_no_turbo() {
    backup().run("", &["plain", "socks"]).prints(&["zip socks at level 1"]);
}

#[test]
fn the_plain_way_loads_none_of_it_even_if_it_is_there() {
    let run = backup().with(&turbo()).run("-Xlog:class+load", &["plain", "socks"]);
    let loaded: Vec<_> = run.log().filter(|line| line.starts_with("Turbo")).collect();
    run.insist(loaded.is_empty(), format!("these were loaded:\n{}", loaded.join("\n")));
}

#[test]
fn the_fast_way_uses_turbo_until_it_jams() {
    let run = backup().with(&turbo()).run("", &["fast", "socks", "toffee", "hats"]);
    run.prints(&["turbo socks at level 9", "zip toffee at level 1", "turbo hats at level 9"]);
}

#[test]
fn other_failures_are_not_hidden() {
    let run = backup().with(&turbo()).attempt("", &["fast", "bomb"]);
    run.insist(run.output.stderr.contains("the disk is on fire"), "the exception was swallowed");
}
