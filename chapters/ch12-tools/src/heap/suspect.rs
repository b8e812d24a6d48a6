//! The likeliest leak. A dump shows one moment, so all it can tell is where the memory has piled
//! up. Whether it should be there is for the programmer to say.

use super::{Analysis, Node, ROOT, Tally};
use crate::report::units::{Bytes, Count};

/// Less than this is never worth suspecting: the JDK's own tables come near it.
const LEAST_BYTES: u64 = 1 << 20;
/// Nor is less than this percentage of the live heap.
const LEAST_SHARE: f64 = 10.0;

/// Where the memory has piled up.
pub struct Suspect {
    /// The object that holds it, or the largest of several of one class that do so between them.
    pub holder: Node,
    /// How many holders there are.
    pub count: u64,
    /// The bytes that they retain.
    pub bytes: u64,
    /// What those bytes are, by class.
    pub contents: Vec<Tally>,
}

impl Analysis<'_> {
    /// Where the memory has piled up, if it has anywhere.
    pub fn suspect(&self) -> Option<Suspect> {
        let tops = self.tree.edges(ROOT).iter().copied();
        let largest = *self.largest_owned(ROOT, 1).first()?;
        // Classes are not a crowd of one kind: each has static fields of its own.
        let crowds = self.tally(tops.clone(), |node| self.retained(node));
        let crowd = crowds.iter().find(|it| self.dump.class_name(it.example) != "java.lang.Class");
        let holders = match crowd.filter(|crowd| crowd.bytes / 2 > self.retained(largest)) {
            Some(crowd) => {
                tops.filter(|&it| self.dump.class(it) == self.dump.class(crowd.example)).collect()
            }
            None => vec![self.pile_under(largest)],
        };
        let bytes = holders.iter().map(|&node| self.retained(node)).sum();
        let holder = holders.iter().copied().min_by_key(|&node| self.rank(node))?;
        (bytes >= LEAST_BYTES && self.share(bytes) >= LEAST_SHARE).then(|| {
            let count = holders.len() as u64;
            let contents = self.tally(self.retained_set(holders), |node| self.dump.size(node));
            Suspect { holder, count, bytes, contents }
        })
    }

    // ANCHOR: pile
    /// Follows the weight down the dominator tree, until it is shared among many.
    fn pile_under(&self, top: Node) -> Node {
        let mut node = top;
        while let [heaviest] = self.largest_owned(node, 1)[..]
            && self.retained(heaviest) >= self.retained(top) / 5 * 4
            // In a linked list each node owns the rest, and the one to name is the first.
            && self.dump.class(heaviest) != self.dump.class(node)
        {
            node = heaviest;
        }
        node
    }
    // ANCHOR_END: pile

    /// A sentence that accuses a suspect.
    pub(super) fn accuse(&self, suspect: &Suspect) -> String {
        let who = match suspect.count {
            1 => format!("One {} retains", self.dump.describe(suspect.holder)),
            count => {
                let class = self.dump.class_name(suspect.holder);
                format!("{} objects of {class} retain", Count(count))
            }
        };
        let (bytes, share) = (Bytes(suspect.bytes), self.share(suspect.bytes));
        format!("{who} {bytes}, {share:.0}% of the live heap.")
    }
}

/// What to say when there is no suspect.
pub(super) const NOBODY: &str =
    "Nothing stands out: no object or class retains both 1 MiB and a tenth of the live heap.";
