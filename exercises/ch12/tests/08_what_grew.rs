use super::*;
use pretty_assertions::assert_eq;

const BEFORE: &str = " num     #instances         #bytes  class name (module)
-------------------------------------------------------
   1:          4034        2174480  [B (java.base@17.0.9)
   2:          2000          48000  Kitchen$Order
   3:          1949          46776  java.lang.String (java.base@17.0.9)
   4:            10            240  Kitchen$Cook
Total          7993        2269496
";

#[test]
fn the_largest_class_need_not_be_the_one_that_grew() {
    let after = " num     #instances         #bytes  class name (module)
-------------------------------------------------------
   1:          4034        2174480  [B (java.base@17.0.9)
   2:          2949          70776  java.lang.String (java.base@17.0.9)
   3:          1999          47976  Kitchen$Order
   4:          1500          36000  Kitchen$Bill
   5:          1000          24000  Kitchen$Tip
Total         11482        2353232
";
    let expected =
        [("Kitchen$Bill", 36_000), ("Kitchen$Tip", 24_000), ("java.lang.String", 24_000)];
    assert_eq!(growth(BEFORE, after), expected);
}

#[test]
fn a_class_in_two_loaders_has_two_rows() {
    let after = format!("{BEFORE}   5:            10            240  Kitchen$Cook\n");
    assert_eq!(growth(BEFORE, &after), [("Kitchen$Cook", 240)]);
    assert_eq!(growth(&after, BEFORE), []);
}

#[test]
fn a_row_may_hold_more_than_four_gigabytes() {
    let after = "1000:    1200000000    28800048000  Kitchen$Order";
    assert_eq!(growth(BEFORE, after), [("Kitchen$Order", 28_800_000_000)]);
}
