use super::*;
use exercises_ch03::on_vm;
use pretty_assertions::assert_eq;

fn read(t: &Thread, mut list: Handle) -> Vec<String> {
    let mut words = Vec::new();
    while t.get(list).is_some_and(|cell| cell.as_array().is_some()) {
        let parts = t.objects(list);
        words.push(t.text(parts[0]));
        list = parts[1];
    }
    words
}

fn numbers(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}

#[test]
fn the_list_holds_its_words() {
    on_vm(|t| {
        for words in [0, 1, 3].map(numbers) {
            let made = list(t, &words)?;
            assert_eq!(read(t, made), words);
        }
        Ok(())
    });
}

#[test]
fn a_long_list_leaves_one_handle() {
    on_vm(|t| {
        let before = t.local_count();
        let made = list(t, &numbers(1000))?;
        assert_eq!(t.local_count() - before, 1);
        assert_eq!(read(t, made), numbers(1000));
        Ok(())
    });
}
