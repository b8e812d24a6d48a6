//! The opening program, and the tables and plots that the book makes of its recorded logs.

#[path = "../../../ch06-invokedynamic/examples/lab/mod.rs"]
mod boot;
#[path = "../../examples/pauses/main.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod pauses;

use std::path::PathBuf;

use ch03_runtime::prelude::*;
use ch09_collectors::lab;
use jdk_samples::{isolated, root, sample};

use crate::{G1, count, java, take_pauses};

/// With this many items, the shop's catalogue takes 20 MB.
const SHOP: [&str; 2] = ["200000", "600000"];

#[test]
fn the_last_chapter_goes_through_the_whole_catalogue_in_one_pause() {
    isolated(|| {
        // Left to itself it would follow the clock, and so would the time of each full collection.
        ch08_gc_algorithms::NEW_SIZE.set(4 << 20);
        let vm = ch08_gc_algorithms::vm().sink(lab::listen);
        boot::boot(vm, Some(&sample("ch09/Shop").classes()), |t| {
            let (shop, string) = (boot::load(t, "Shop")?, t.boot_class("java/lang/String")?);
            let arguments = t.array_of_objects(string, &SHOP, |t, text| t.literal(text))?;
            t.invoke_named(shop, ("main", "([Ljava/lang/String;)V"), args![arguments]).map(drop)
        });
        let pauses = take_pauses();
        assert!(pauses.iter().any(|it| it.is("Full") && it.heap.unwrap()[1] >= 19), "{pauses:#?}");
    });
}

#[test]
fn this_chapter_never_copies_half_of_it_at_once() {
    let flags = "-Xmx512m -Xmn4m -XX:MaxGCPauseMillis=1 -Xlog:gc,gc+ergo";
    let log = java("ch09/Shop", &format!("{G1} {flags} Shop {}", SHOP.join(" ")));
    let copied = |line: &str| line.split_once("Copied ")?.1.strip_suffix('K')?.parse().ok();
    let most: usize = log.lines().filter_map(copied).max().unwrap();
    assert!(most < 10 << 10 && count(&log, "Full") == 0, "{log}");
}

fn chapter() -> PathBuf {
    root().join("book/src/ch09")
}

/// What the `pauses` step prints for an option, if any, and the names of some logs.
fn report(arguments: &str) -> String {
    let file = |it: &str| if it.starts_with("--") { it.into() } else { format!("{it}.log") };
    let arguments: Vec<String> = arguments.split(' ').map(file).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    pauses::report(&chapter().join("logs"), &arguments).unwrap()
}

#[test]
fn the_tables_are_those_of_the_logs() {
    for (name, arguments) in [
        ("opening", "--kinds shop-serial"),
        ("serial", "shop-serial"),
        ("threads", "threads-1 threads-2 threads-8"),
        ("goals", "goal-pause goal-ratio-1 goal-ratio-99"),
        ("compete", "core-idle core-marking"),
        ("fraction", "fraction-50 fraction-75 fraction-98"),
        ("g1", "--kinds shop-g1"),
        ("g1_goals", "shop-g1 g1-200"),
        ("shop", "shop-serial shop-parallel shop-cms shop-g1"),
        ("zgc", "zgc-small zgc-large"),
        ("young", "xmn-04 xmn-08 xmn-16 xmn-24 xmn-32 xmn-40 xmn-50"),
        ("cramped", "xmn-08 xmn-32"),
        ("remark", "--kinds remark-before remark-after"),
    ] {
        insta::assert_snapshot!(name, report(arguments));
    }
}

/// Like a snapshot, a plot is written anew under `INSTA_UPDATE=always`.
#[test]
fn the_plots_are_those_of_the_logs() {
    for (name, arguments) in [
        ("opening", "--plot shop-serial"),
        ("leak", "--heap leak"),
        ("cramped", "--heap xmn-08 xmn-32"),
        ("remark", "--plot remark-before remark-after"),
    ] {
        let (file, plot) = (chapter().join(format!("figures/plot-{name}.svg")), report(arguments));
        if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
            std::fs::write(&file, &plot).unwrap();
        }
        assert!(std::fs::read_to_string(&file).unwrap() == plot, "{file:?} is out of date");
    }
}

#[test]
fn what_is_not_a_log_is_refused() {
    for arguments in [&[][..], &["missing.log"], &["index.md"], &["--pie", "logs/leak.log"]] {
        assert!(pauses::report(&chapter(), arguments).is_err());
    }
}
