//! Each pass at work on a real compilation: the graph before it, and the graph after.

use std::sync::LazyLock;

use jdk_samples::sample;

use crate::VM;
use crate::book::records;

/// Compiles a sample's methods at tier 4, and returns all that was printed about them.
pub(crate) fn print(name: &str, more: &[&str]) -> String {
    let [only, print] =
        ["compileonly", "print"].map(|order| format!("-XX:CompileCommand={order},{name}*::*"));
    let flags = [&["-Xbatch", "-XX:+PrintIdeal", &only, &print], more].concat();
    sample(&format!("ch11/{name}")).run_with(VM, &flags).success()
}

/// The title and the text of each part of `printed` that is about a method.
fn sections<'a>(printed: &'a str, method: &str) -> Vec<(&'a str, &'a str)> {
    let parts = printed.split("--- ").filter_map(|part| part.split_once('\n'));
    let ours = parts.filter(|(title, _)| title.contains(&format!(".{method}(")));
    ours.filter_map(|(title, text)| Some((title.rsplit_once(": ")?.1, text))).collect()
}

/// The first part about a method that has this title.
pub(crate) fn section<'a>(printed: &'a str, method: &str, title: &str) -> &'a str {
    let found = sections(printed, method).into_iter().find(|it| it.0 == title);
    let text = found.unwrap_or_else(|| panic!("{method} has no {title}:\n{printed}")).1;
    text.split_once("\n\n").map_or(text, |it| it.0)
}

/// The graph of a method that is left when all the passes have run.
pub(crate) fn last_graph<'a>(printed: &'a str, method: &str) -> &'a str {
    let mut graphs = sections(printed, method).into_iter().filter(|it| it.0.starts_with("after"));
    graphs.next_back().unwrap_or_else(|| panic!("{method} has no graph:\n{printed}")).1.trim_end()
}

static PASSES: LazyLock<String> = LazyLock::new(|| print("Passes", &["-XX:-UseSuperWord"]));

/// The graphs on either side of a pass's first run, side by side.
pub(crate) fn around(printed: &str, method: &str, pass: &str) -> String {
    let all = sections(printed, method);
    let index = all.iter().position(|it| it.0 == format!("after {pass}")).expect("the pass ran");
    let [before, after] = [index - 1, index].map(|it| Vec::from_iter(all[it].1.trim_end().lines()));
    assert_ne!(before, after, "{pass} did nothing to {method}");
    let width = before.iter().map(|line| line.len()).max().unwrap_or(0) + 2;
    let row = |left: &str, right: &str| format!("{left:width$}| {right}").trim_end().to_owned();
    let rows = (0..before.len().max(after.len()))
        .map(|it| row(before.get(it).unwrap_or(&""), after.get(it).unwrap_or(&"")));
    let heading = row(&format!("// before {pass}"), "// after");
    Vec::from_iter([heading].into_iter().chain(rows)).join("\n")
}

macro_rules! passes {
    ($($test:ident: $pass:literal on $method:literal,)*) => {$(
        #[test]
        fn $test() {
            insta::assert_snapshot!(concat!($pass, "_", $method), around(&PASSES, $method, $pass));
        }
    )*};
}

passes! {
    a_repeated_check_goes: "number" on "square",
    a_repeated_load_goes: "loads" on "square",
    no_load_is_reused_across_a_volatile_read: "loads" on "resize",
    what_does_not_change_leaves_its_loop: "hoist" on "repeat",
    two_checks_before_a_loop_replace_those_in_it: "ranges" on "sum",
    an_even_branch_becomes_a_choice: "select" on "gap",
    a_private_object_goes_with_its_lock: "escape" on "alone",
    two_locked_blocks_become_one: "locks" on "shared",
}

#[test]
fn a_small_loop_gets_four_copies() {
    let (before, after) =
        ["after select", "after unroll"].map(|it| section(&PASSES, "sum", it)).into();
    let loads = |graph: &str| graph.matches('[').count();
    assert_eq!((loads(before), loads(after)), (1, 5));
    let block = |graph: &'static str, wanted| {
        let found = graph.split("\nb").find(|block| loads(block) == wanted);
        format!("b{}", found.expect("the loads are in one block"))
    };
    let text = format!("// before unroll\n{}\n\n// after\n{}", block(before, 1), block(after, 4));
    insta::assert_snapshot!("unroll_sum", text);
}

#[test]
fn a_loop_over_two_arrays_gets_vectors_unless_they_are_the_same() {
    let printed = print("Lanes", &["-XX:-UseOnStackReplacement"]);
    let graph = section(&printed, "shift", "after vectorize");
    let block = graph.split("\nb").find(|block| block.contains("..]")).expect("it has vectors");
    assert_eq!(block.matches("..] = ").count(), 4);
    insta::assert_snapshot!("vectorize_shift", format!("b{block}"));
    assert!(printed.ends_with(&sample("ch11/Lanes").recorded()));
    assert!(!print("Lanes", &["-XX:-UseSuperWord"]).contains("..]"));
}

#[test]
fn the_builder_makes_these_graphs() {
    for method in ["gap", "sum", "deadline", "bits"] {
        let graph = section(&PASSES, method, "after build");
        insta::assert_snapshot!(format!("build_{method}"), graph);
    }
}

#[test]
fn the_opening_program_is_left_with_arithmetic() {
    let printed = print("Warm", &[]);
    assert_eq!(section(&printed, "score", "after build").matches("New").count(), 3);
    insta::assert_snapshot!("last_score", last_graph(&printed, "score"));
    records("score_code", section(&printed, "score", "machine code at tier 4"));
}

#[test]
fn templates_grow_with_their_tier() {
    let plain = print("Passes", &["-XX:TieredStopAtLevel=1"]);
    let first = section(&plain, "mix", "machine code at tier 1");
    let third = section(&PASSES, "mix", "machine code at tier 3");
    let fourth = section(&PASSES, "mix", "machine code at tier 4");
    let [first_size, third_size, fourth_size] = [first, third, fourth].map(|it| it.lines().count());
    assert!(fourth_size < first_size && first_size < third_size, "{first}\n{third}\n{fourth}");
    records("mix_tier1", first);
    records("mix_tier4", fourth);
}
