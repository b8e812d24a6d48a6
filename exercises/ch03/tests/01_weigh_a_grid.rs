use super::*;
use ch03_runtime::prelude::*;
use pretty_assertions::assert_eq;

#[test]
fn an_array_has_a_header_and_is_padded() {
    assert_eq!([0, 1, 8, 9].map(|length| grid_size(1, &[length])), [16, 24, 24, 32]);
}

#[test]
fn a_tall_grid_outweighs_a_wide_one() {
    assert_eq!(grid_size(4, &[2, 1000]), 8_056);
    assert_eq!(grid_size(4, &[1000, 2]), 28_016);
}

fn weight(t: &Thread, array: Handle) -> usize {
    let is_nested = t.class_of(array).component.is_some_and(|it| it.is_array());
    let rows = if is_nested { t.objects(array) } else { Vec::new() };
    t.object(array).size() + rows.into_iter().map(|row| weight(t, row)).sum::<usize>()
}

#[test]
fn it_agrees_with_the_heap() {
    exercises_ch03::on_vm(|t| {
        for ty in BasicType::PRIMITIVES {
            for lengths in [&[7][..], &[3, 5], &[0, 9], &[9, 0], &[2, 3, 1, 5]] {
                let name = format!("{}{}", "[".repeat(lengths.len()), ty.letter());
                let class = t.boot_class(&name)?;
                let grid = t.new_nested_arrays(class, lengths)?;
                let lengths: Vec<_> = lengths.iter().map(|&it| it as usize).collect();
                assert_eq!(grid_size(ty.size(), &lengths), weight(t, grid), "{name} {lengths:?}");
            }
        }
        Ok(())
    });
}
