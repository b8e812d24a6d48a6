use super::*;
use ch12_tools::counters::file::{Counter, Reading, encode};
use pretty_assertions::assert_eq;

fn file() -> Vec<u8> {
    let named = |name: &str, reading| Counter { name: name.into(), reading };
    let constants = [named("sun.rt.javaCommand", Reading::Text("Watch young.used".into()))];
    let variables = [
        named("young.usedBefore", Reading::Bytes(1)),
        named("young.used", Reading::Bytes(5 << 30)),
        named("drift", Reading::Number(-7)),
    ];
    encode(&constants, &variables).0
}

#[test]
fn a_number_is_found_by_its_name() {
    assert_eq!(counter(&file(), "drift"), Some(-7));
}

#[test]
fn a_name_must_match_whole() {
    assert_eq!(counter(&file(), "young.used"), Some(5 << 30));
    assert_eq!(counter(&file(), "young"), None);
}

#[test]
fn a_text_is_not_a_number() {
    assert_eq!(counter(&file(), "sun.rt.javaCommand"), None);
}

#[test]
fn a_file_that_is_cut_short_gives_the_right_answer_or_none() {
    let file = file();
    let answers = (0..file.len()).map(|length| counter(&file[..length], "drift"));
    assert_eq!(answers.flatten().find(|&answer| answer != -7), None);
}

#[test]
fn a_class_file_has_no_counters() {
    let mut file = file();
    file[2..4].copy_from_slice(&[0xBA, 0xBE]);
    assert_eq!(counter(&file, "drift"), None);
}

#[test]
fn an_entry_of_no_length_ends_the_search() {
    let mut file = file();
    file[28..32].fill(0xFF);
    file[32..36].fill(0);
    assert_eq!(counter(&file, "drift"), None);
}
