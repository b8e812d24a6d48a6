use super::*;
use ch03_runtime::prelude::*;
use pretty_assertions::assert_eq;

#[test]
fn a_short_word_takes_48_bytes() {
    assert_eq!(["", "mocha", "espresso", "americano"].map(string_weight), [40, 48, 48, 56]);
}

#[test]
fn one_wide_character_widens_them_all() {
    assert_eq!(["café crème, 3.50", "café crème, 3.5€"].map(string_weight), [56, 72]);
}

#[test]
fn real_strings_weigh_the_same() {
    static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");
    exercises_ch07::on_bare(ch07_strings::install, |t| {
        for (piece, count) in ["a", "ÿ", "Ā", "咖", "😀"].into_iter().zip([9, 8, 5, 4, 3]) {
            let text = piece.repeat(count);
            let string = t.new_string(&text)?;
            let actual = t.object(string).size() + t.object(VALUE.get(t, string)).size();
            assert_eq!(string_weight(&text), actual, "for {text}");
        }
        Ok(())
    });
}
