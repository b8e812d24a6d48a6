//! The report of `-XX:+PrintStringTableStatistics`, in the format of HotSpot 17.

use std::fmt;

use ch03_runtime::{Handle, KnownField, Ref};

use crate::chains::{Entry, Link};

static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");

/// The state of the table at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    /// The number of buckets.
    pub buckets: usize,
    /// The number of strings.
    pub entries: usize,
    /// The bytes of heap that the strings and their arrays take.
    pub heap_bytes: usize,
    /// The variance of the number of strings in a bucket.
    pub variance: f64,
    /// The most strings that share a bucket.
    pub longest_chain: usize,
}

impl Statistics {
    /// Measures a table, given each of its strings with the index of its bucket.
    pub(crate) fn of<'t>(buckets: usize, strings: impl Iterator<Item = (usize, Ref<'t>)>) -> Self {
        let (mut lengths, mut entries, mut heap_bytes) = (vec![0u32; buckets], 0, 0);
        for (bucket, string) in strings {
            lengths[bucket] += 1;
            entries += 1;
            heap_bytes += string.size() + string.follow(&VALUE).map_or(0, Ref::size);
        }
        let mean = ratio(entries, buckets);
        let squares: f64 = lengths.iter().map(|&length| (f64::from(length) - mean).powi(2)).sum();
        let variance = squares / buckets.max(1) as f64;
        let longest_chain = lengths.into_iter().max().unwrap_or(0) as usize;
        Statistics { buckets, entries, heap_bytes, variance, longest_chain }
    }
}

fn ratio(total: usize, count: usize) -> f64 {
    total as f64 / count.max(1) as f64
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statistics { buckets, entries, heap_bytes, variance, longest_chain } = *self;
        writeln!(f, "StringTable statistics:")?;
        let mut total = heap_bytes;
        for (what, count, each) in
            [("buckets", buckets, size_of::<Link>()), ("entries", entries, size_of::<Entry>())]
        {
            let bytes = count * each;
            writeln!(f, "Number of {what}       : {count:9} = {bytes:9} bytes, each {each}")?;
            total += bytes;
        }
        // HotSpot calls the strings literals, however they got here.
        let avg = ratio(heap_bytes, entries);
        writeln!(f, "Number of literals      : {entries:9} = {heap_bytes:9} bytes, avg {avg:7.3}")?;
        writeln!(f, "Total footprint         :           = {total:9} bytes")?;
        writeln!(f, "Average bucket size     : {:9.3}", ratio(entries, buckets))?;
        writeln!(f, "Variance of bucket size : {variance:9.3}")?;
        writeln!(f, "Std. dev. of bucket size: {:9.3}", variance.sqrt())?;
        writeln!(f, "Maximum bucket size     : {longest_chain:9}")
    }
}
