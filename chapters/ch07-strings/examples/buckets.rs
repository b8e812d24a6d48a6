//! Step 4: a table with a fixed number of buckets, as HotSpot's was until JDK 11.

// ANCHOR: fixed
struct Fixed {
    buckets: Vec<Vec<String>>,
    comparisons: usize,
}

impl Fixed {
    fn intern(&mut self, text: String) {
        let hash_code =
            text.encode_utf16().fold(0u32, |h, c| h.wrapping_mul(31).wrapping_add(c.into()));
        let index = hash_code as usize % self.buckets.len();
        let chain = &mut self.buckets[index];
        let found = chain.iter().position(|other| *other == text);
        self.comparisons += found.map_or(chain.len(), |at| at + 1);
        if found.is_none() {
            chain.push(text);
        }
    }
}
// ANCHOR_END: fixed

/// Runs the step.
pub fn main() {
    println!("strings  buckets  longest chain  comparisons");
    for (strings, buckets) in [(1000, 1009), (10_000, 1009), (100_000, 1009), (100_000, 60_013)] {
        let mut table = Fixed { buckets: vec![Vec::new(); buckets], comparisons: 0 };
        (0..strings).for_each(|number| table.intern(format!("order-{number}")));
        let longest = table.buckets.iter().map(Vec::len).max().unwrap_or(0);
        println!("{strings:7}  {buckets:7}  {longest:13}  {:11}", table.comparisons);
    }
}
