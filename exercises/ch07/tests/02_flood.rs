use super::*;
use ch07_strings::Table;
use pretty_assertions::assert_eq;
use std::collections::HashSet;

fn hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

#[test]
fn the_texts_are_different_and_short() {
    for count in [0, 1, 2, 3, 1000, 70_000] {
        let texts = colliding(count);
        assert!(texts.iter().all(|text| text.encode_utf16().count() <= 64));
        assert_eq!((texts.len(), texts.iter().collect::<HashSet<_>>().len()), (count, count));
    }
}

#[test]
fn by_hash_code_they_form_one_chain() {
    let hashes: HashSet<_> = colliding(4096).iter().map(|text| hash_code(text)).collect();
    assert_eq!(hashes.len(), 1);
}

#[test]
fn our_table_scatters_them() {
    exercises_ch07::on_bare(ch07_strings::install, |t| {
        colliding(4096).iter().try_for_each(|text| t.literal(text).map(drop))?;
        let statistics = Table::of(t).unwrap().statistics(t);
        assert!(statistics.entries >= 4096 && statistics.longest_chain < 16, "{statistics}");
        Ok(())
    });
}
