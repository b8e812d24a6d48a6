//! Solution: the weight of a many-dimensional array.

/// The bytes of heap that `new T[a][b]...` takes, where a `T` takes `element_size` bytes and
/// `lengths` is `[a, b, ...]`, which is never empty.
pub fn grid_size(element_size: usize, lengths: &[usize]) -> usize {
    // SOLUTION
    let array = |element_size: usize| (16 + lengths[0] * element_size).next_multiple_of(8);
    match lengths {
        [_] => array(element_size),
        _ => array(4) + lengths[0] * grid_size(element_size, &lengths[1..]),
    }
    // STARTER
    // todo!("weigh {lengths:?} elements of {element_size} bytes")
    // END
}

#[path = "../../exercises/ch03/tests/01_weigh_a_grid.rs"]
mod tests;
