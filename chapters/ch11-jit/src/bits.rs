//! A set of small numbers, for the two analyses of what is live.

use smallvec::SmallVec;

/// One bit for each number below a limit.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Bits(SmallVec<u64, 2>);

impl Bits {
    pub(crate) fn below(limit: usize) -> Bits {
        Bits(std::iter::repeat_n(0, limit.div_ceil(64)).collect())
    }

    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    pub(crate) fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub(crate) fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    pub(crate) fn add_all(&mut self, other: &Bits) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&it| it != 0).map(move |it| index * 64 + it.trailing_zeros() as usize)
        })
    }
}
