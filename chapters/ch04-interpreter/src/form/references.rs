//! Which slots hold references?
//!
//! Slots carry no tags, and a collector that moves objects must not guess. So when one first
//! meets a method on a stack, we follow every path through the method and note what each step
//! writes. A slot holds a reference at a step if it does so on *every* path there; if the paths
//! disagree, verified code can never read it again.

use ch01_classfile::Kind;

use super::{Form, Op, Reg};

/// For each step of a method, the slots that hold references when the step begins.
pub struct ReferenceMaps {
    /// One bit for each slot, in a row of `width` words for each step.
    bits: Vec<u64>,
    width: usize,
    reached: Vec<bool>,
}

impl ReferenceMaps {
    /// Analyses a method whose arguments are of these kinds.
    pub fn of(form: &Form, arguments: impl Iterator<Item = Kind>) -> ReferenceMaps {
        let (count, width) = (form.steps.len(), (form.frame_slots as usize).div_ceil(64));
        let mut maps =
            ReferenceMaps { bits: vec![0; count * width], width, reached: vec![false; count] };
        let mut row = vec![0; width];
        arguments.fold(0, |slot, kind| {
            set(&mut row, slot, kind == Kind::Reference);
            slot + kind.slots() as Reg
        });
        let mut changed = Vec::new();
        maps.merge(form, 0, &row, &mut changed);

        while let Some(index) = changed.pop() {
            let step = &form.steps[index];
            row.copy_from_slice(maps.row(index));
            let covers = |catch: &&super::Catch| catch.covers.contains(&step.origin);
            for catch in form.catches.iter().filter(covers).filter(|_| step.op.can_throw()) {
                let mut caught = row.clone();
                clear_from(&mut caught, form.stack_base);
                set(&mut caught, form.stack_base, true);
                maps.merge(form, catch.target as usize, &caught, &mut changed);
            }
            // ANCHOR: transfer
            let is_reference = match step.op {
                Op::Move(source) => get(&row, source),
                _ => step.result == Some(Kind::Reference),
            };
            if let Op::Invoke(arguments) = step.op {
                clear_from(&mut row, arguments.base); // the callee has had the use of these
            }
            if step.result.is_some() {
                set(&mut row, step.dst, is_reference);
            }
            let next = step.op.falls_through().then_some(index + 1);
            for successor in step.op.targets().map(|target| target as usize).chain(next) {
                maps.merge(form, successor, &row, &mut changed);
            }
            // ANCHOR_END: transfer
        }
        maps
    }

    // ANCHOR: merge
    /// Takes account of one more path to a step, and notes the step if that changes anything.
    fn merge(&mut self, form: &Form, step: usize, incoming: &[u64], changed: &mut Vec<usize>) {
        let row = &mut self.bits[step * self.width..][..self.width];
        if !std::mem::replace(&mut self.reached[step], true) {
            row.copy_from_slice(incoming);
            clear_from(row, form.steps[step].live);
        } else if row.iter().zip(incoming).any(|(known, new)| known & !new != 0) {
            row.iter_mut().zip(incoming).for_each(|(known, new)| *known &= new);
        } else {
            return;
        }
        changed.push(step);
    }
    // ANCHOR_END: merge

    fn row(&self, step: usize) -> &[u64] {
        &self.bits[step * self.width..][..self.width]
    }

    /// The slots that hold references when a step begins.
    pub fn at(&self, step: usize) -> impl Iterator<Item = Reg> {
        self.row(step).iter().enumerate().flat_map(|(index, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            let bits = rest.take_while(|&word| word != 0).map(u64::trailing_zeros);
            bits.map(move |bit| (index * 64) as Reg + bit as Reg)
        })
    }
}

fn get(row: &[u64], slot: Reg) -> bool {
    row[usize::from(slot / 64)] >> (slot % 64) & 1 == 1
}

fn set(row: &mut [u64], slot: Reg, value: bool) {
    let word = &mut row[usize::from(slot / 64)];
    *word = *word & !(1 << (slot % 64)) | u64::from(value) << (slot % 64);
}

fn clear_from(row: &mut [u64], slot: Reg) {
    if let Some((first, rest)) =
        row.get_mut(usize::from(slot / 64)..).and_then(<[_]>::split_first_mut)
    {
        *first &= (1 << (slot % 64)) - 1;
        rest.fill(0);
    }
}
