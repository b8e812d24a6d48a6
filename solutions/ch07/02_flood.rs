//! Solution: as many texts as you like, all with one `hashCode`.

/// `count` different texts of at most 64 characters, which share a `String.hashCode`.
pub fn colliding(count: usize) -> Vec<String> {
    // SOLUTION
    let blocks = count.next_power_of_two().ilog2();
    let spell = |number: usize| (0..blocks).map(|bit| ["Aa", "BB"][number >> bit & 1]).collect();
    (0..count).map(spell).collect()
    // STARTER
    // todo!("find {count} texts that collide")
    // END
}

#[path = "../../exercises/ch07/tests/02_flood.rs"]
mod tests;
