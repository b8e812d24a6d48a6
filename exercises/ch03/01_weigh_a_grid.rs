//! # Weigh a grid (warm-up, about 10 minutes)
//!
//! `new int[2][1000]` and `new int[1000][2]` each hold two thousand numbers. Work out how much heap
//! each takes, for any element size and any number of dimensions, by arithmetic alone. The last test
//! allocates real grids and weighs them.
//!
//! - Read:  book/src/ch03/objects.md
//! - Tests: tests/01_weigh_a_grid.rs
//! - Run:   cargo learn weigh_a_grid
//! - Stuck: cargo learn hint weigh_a_grid

/// The bytes of heap that `new T[a][b]...` takes, where a `T` takes `element_size` bytes and
/// `lengths` is `[a, b, ...]`, which is never empty.
pub fn grid_size(element_size: usize, lengths: &[usize]) -> usize {
    todo!("weigh {lengths:?} elements of {element_size} bytes")
}

#[path = "tests/01_weigh_a_grid.rs"]
mod tests;
