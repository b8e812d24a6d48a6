//! Getting values into vectors and out again. Cranelift's arithmetic takes vectors as they are.

use ch01_classfile::BasicType;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value, types};

use super::Lowering;
use super::memory::width;
use crate::ir::{Id, Op, Place};
use crate::passes::vectorize::lanes;

/// A run of elements may start anywhere in its array.
const UNALIGNED: MemFlagsData = MemFlagsData::new().with_notrap();

fn vector_of(ty: BasicType) -> Type {
    let lane = match ty {
        BasicType::Float => types::F32,
        BasicType::Double => types::F64,
        _ => width(ty),
    };
    lane.by(lanes(ty) as u32).expect("that makes sixteen bytes")
}

impl Lowering<'_> {
    /// Lowers a node, and gives its result, if it is one of those that only vectors need.
    pub(super) fn vector(&mut self, id: Id) -> Option<Option<Value>> {
        Some(Some(match self.graph[id].op {
            Op::Splat(ty) => {
                let value = self.input(id, 0);
                let lane = self.resize(vector_of(ty).lane_type(), value);
                self.out.ins().splat(vector_of(ty), lane)
            }
            Op::Load(place @ Place::Vector(ty), _) => {
                let address = self.address(id, place);
                self.out.ins().load(vector_of(ty), UNALIGNED, address, 0)
            }
            Op::Store(place @ Place::Vector(_), _) => {
                let (address, vector) = (self.address(id, place), self.input(id, 2));
                self.out.ins().store(UNALIGNED, vector, address, 0);
                return Some(None);
            }
            Op::Reduce(operator) => {
                let vector = self.input(id, 0);
                let first = self.out.ins().extractlane(vector, 0);
                (1..self.out.func.dfg.value_type(vector).lane_count()).fold(first, |all, index| {
                    let lane = self.out.ins().extractlane(vector, index as u8);
                    self.integer_operator(operator, all, lane)
                })
            }
            _ => return None,
        }))
    }
}
