use super::*;
use pretty_assertions::assert_eq;

fn header(major: u16, minor: u16) -> Vec<u8> {
    [[0xCA, 0xFE], [0xBA, 0xBE], minor.to_be_bytes(), major.to_be_bytes()].concat()
}

#[test]
fn hello_needs_java_17() {
    let hello = std::fs::read(jdk_samples::root().join("jdk-samples/ch01/Hello.class")).unwrap();
    assert_eq!(which_java(&hello).as_deref(), Some("Java 17"));
}

#[test]
fn releases_before_5_are_called_one_point_something() {
    assert_eq!(which_java(&header(45, 3)).as_deref(), Some("Java 1.1"));
    assert_eq!(which_java(&header(48, 0)).as_deref(), Some("Java 1.4"));
    assert_eq!(which_java(&header(49, 0)).as_deref(), Some("Java 5"));
}

#[test]
fn preview_classes_need_a_flag_from_java_12_on() {
    assert_eq!(which_java(&header(65, 65535)).as_deref(), Some("Java 21 with --enable-preview"));
    assert_eq!(which_java(&header(55, 65535)).as_deref(), Some("Java 11"));
}

#[test]
fn other_files_are_not_classes() {
    assert_eq!(which_java(b"PK\x03\x04\0\0\0\x3d"), None);
    for length in 0..8 {
        assert_eq!(which_java(&header(61, 0)[..length]), None);
    }
}

#[test]
fn a_macos_program_with_the_same_magic_is_not_a_class() {
    assert_eq!(which_java(&header(2, 0)), None);
}
