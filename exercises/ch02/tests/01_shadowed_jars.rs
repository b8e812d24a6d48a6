use super::*;
use pretty_assertions::assert_eq;

/// Makes a folder for each copy, where "" means none, and returns the positions of the shadowed.
fn shadowed_among(copies: &[&str]) -> Vec<usize> {
    let top = tempfile::tempdir().unwrap();
    let entries: Vec<_> = (0..copies.len()).map(|i| top.path().join(i.to_string())).collect();
    for (entry, copy) in entries.iter().zip(copies).filter(|(_, copy)| !copy.is_empty()) {
        std::fs::create_dir_all(entry.join("org/log")).unwrap();
        std::fs::write(entry.join("org/log/Logger.class"), copy).unwrap();
    }
    let found = shadowed(&entries, "org/log/Logger").unwrap();
    found.iter().map(|path| entries.iter().position(|entry| entry == path).unwrap()).collect()
}

#[test]
fn a_later_different_copy_is_shadowed() {
    assert_eq!(shadowed_among(&["", "old", "", "new"]), [3]);
}

#[test]
fn an_identical_copy_is_harmless() {
    assert_eq!(shadowed_among(&["old", "new", "old"]), [1]);
}

#[test]
fn every_loser_is_listed() {
    assert_eq!(shadowed_among(&["old", "new", "new"]), [1, 2]);
}

#[test]
fn a_class_that_is_nowhere_has_no_shadows() {
    assert_eq!(shadowed_among(&["", ""]), [0; 0]);
}
