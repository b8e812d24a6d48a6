use super::*;
use exercise_lab::{Lab, Run};

#[track_caller]
fn shop(flags: &str, scene: &str) -> Run {
    let (vm, sources) = (env!("CARGO_BIN_EXE_lab-ch12"), [("07_stuck_shop.java", SOURCE)]);
    Lab::new(vm, "ch12/labs/Shop.java", &sources).run(flags, &[scene])
}

#[test]
fn the_morning_ends() {
    shop("", "morning").prints(&["tea 99, jam 100, journal 1", "the screen shows 99"]);
}

#[test]
fn the_evening_ends() {
    shop("", "evening").prints(&["tea 100, jam 100, journal 2"]);
}

#[test]
fn opposite_moves_agree_on_which_shelf_to_lock_first() {
    shop("", "order").prints(&["tea 100, jam 100, journal 0"]);
}

#[test]
fn unrelated_shelves_do_not_wait_for_each_other() {
    shop("", "apart").prints(&["tea 99, jam 101, journal 2", "side by side"]);
}

#[test]
fn the_screen_never_shows_an_old_count() {
    shop("", "queue").prints(&["tea 99, jam 100, journal 1"]);
}

#[test]
fn there_is_no_data_race() {
    let run = shop("-XX:+DetectRaces", "rush");
    run.insist(!run.output.text().contains("Shelf.items"), "the detector has found a race");
    run.prints(&["tea 96, jam 101, journal 0"]);
}
