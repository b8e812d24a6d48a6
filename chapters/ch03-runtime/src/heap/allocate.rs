//! Making objects. All of these may collect, so all take the thread mutably and return handles.

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use ch01_classfile::BasicType;

use super::object::array_size;
use super::{CLASS_OFFSET, Primitive, Tlab};
use crate::class::Shape;
use crate::{ClassRef, Handle, KnownMethod, Oop, Ref, Result, Thread, args, errors};

/// The sizes between which a thread's buffers double, so that a quiet thread wastes little.
const TLAB_SIZE: std::ops::Range<usize> = 2 << 10..64 << 10;
/// The longest array that HotSpot allows.
const MAX_LENGTH: usize = i32::MAX as usize - 2;

static REGISTER_FINALIZER: KnownMethod =
    KnownMethod::new("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V");

impl Thread {
    /// Allocates `size` bytes with `carve`, from this thread's buffer or else from a new one.
    #[inline]
    pub(crate) fn allocate(
        &mut self,
        size: usize,
        carve: impl Fn(&Tlab) -> Option<Oop>,
    ) -> Result<Handle> {
        let oop = match carve(&self.tlab) {
            Some(oop) => oop,
            None => self.allocate_slowly(size, &carve)?,
        };
        // SAFETY: the object was made a moment ago.
        Ok(unsafe { Ref::from_bits(self, Oop::encode(Some(oop))) }.into())
    }

    #[cold]
    fn allocate_slowly(
        &mut self,
        size: usize,
        carve: &dyn Fn(&Tlab) -> Option<Oop>,
    ) -> Result<Oop> {
        self.poll();
        // ANCHOR: refill
        // A large object gets a run of its own, so that the buffer is not thrown away for it.
        let alone = size > TLAB_SIZE.end / 8 || !self.uses_tlab;
        let wanted = (self.tlab_size.get() * 2).clamp(TLAB_SIZE.start, TLAB_SIZE.end);
        let wanted = if alone { size } else { wanted.max(size) };
        let Some(run) = self.vm.collector.allocate(self, size, wanted) else {
            return Err(self.throw_out_of_memory("Java heap space"));
        };
        self.peer.allocated.fetch_add(run.len() as u64, Relaxed);
        let own = Tlab::default();
        let tlab = if alone { &own } else { &self.tlab };
        if !alone {
            self.tlab_size.set(wanted);
        }
        // SAFETY: a collector promises runs that are aligned, zeroed and unused.
        unsafe { tlab.refill(run) };
        Ok(carve(tlab).expect("the run is large enough"))
        // ANCHOR_END: refill
    }

    /// Allocates an instance with every field zero. It neither initialises the class nor runs a
    /// constructor.
    pub fn new_object(&mut self, class: ClassRef) -> Result<Handle> {
        if class.shape != Shape::Instance {
            return Err(self.throw(errors::ILLEGAL_ACCESS_EXCEPTION, class));
        }
        // SAFETY: the shape was just checked.
        let carve = |tlab: &Tlab| unsafe { tlab.instance(class) };
        let object = self.allocate(class.instance_size as usize, carve)?;
        if class.has_finalizer && self.vm.finalization() {
            REGISTER_FINALIZER.call(self, args![object])?;
        }
        Ok(object)
    }

    /// Allocates an array whose elements have the class `component`, and are all zero.
    pub fn new_array(&mut self, component: ClassRef, length: i32) -> Result<Handle> {
        let Ok(length) = usize::try_from(length) else {
            return Err(self.throw(errors::NEGATIVE_ARRAY_SIZE, length));
        };
        if length > MAX_LENGTH {
            return Err(self.throw_out_of_memory("Requested array size exceeds VM limit"));
        }
        let class = self.array_class(component)?;
        let size = array_size(component.basic_type(), length);
        self.allocate(size, |tlab| tlab.array(class, length as u32))
    }

    /// Allocates nested arrays of the array class `class`, with these lengths from the outside in.
    pub fn new_nested_arrays(&mut self, class: ClassRef, lengths: &[i32]) -> Result<Handle> {
        let component = class.component.expect("the class has a dimension for each length");
        let negative = lengths.iter().find(|&&length| length < 0);
        let array = self.new_array(component, *negative.unwrap_or(&lengths[0]))?;
        if lengths.len() > 1 {
            for index in 0..lengths[0] as usize {
                self.scope(|t| {
                    let inner = t.new_nested_arrays(component, &lengths[1..])?;
                    t.object(array).set_element(index, inner);
                    Ok(())
                })?;
            }
        }
        Ok(array)
    }

    /// Allocates an array of primitives with these elements.
    pub fn array_from<T: Primitive>(
        &mut self,
        values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Result<Handle> {
        let values = values.into_iter();
        let length = i32::try_from(values.len()).unwrap_or(i32::MAX);
        let array = self.new_array(self.vm.primitive(T::TYPE), length)?;
        self.object(array).elements().iter().zip(values).for_each(|(to, value)| to.set(value));
        Ok(array)
    }

    /// Allocates a `byte[]` with these elements.
    pub fn new_bytes(&mut self, bytes: &[u8]) -> Result<Handle> {
        self.array_from(bytes.iter().map(|&byte| byte as i8))
    }

    /// Allocates an array of objects, and calls `make` for each element in a scope of its own.
    pub fn array_of_objects<T>(
        &mut self,
        component: ClassRef,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut make: impl FnMut(&mut Thread, T) -> Result<Handle>,
    ) -> Result<Handle> {
        let items = items.into_iter();
        let array = self.new_array(component, items.len() as i32)?;
        for (index, item) in items.enumerate() {
            self.scope(|t| make(t, item).map(|it| t.object(array).set_element(index, it)))?;
        }
        Ok(array)
    }

    /// Makes a shallow copy, as `Object.clone` does once it has checked for `Cloneable`.
    pub fn shallow_copy(&mut self, original: Handle) -> Result<Handle> {
        let class = self.class_of(original);
        if let Some(component) = class.component {
            let length = self.object(original).length() as i32;
            let copy = self.new_array(component, length)?;
            return self.copy_array((original, 0), (copy, 0), length).map(|()| copy);
        }
        let copy = self.new_object(class)?;
        let (from, to) = (self.object(original), self.object(copy));
        let fields = CLASS_OFFSET + BasicType::Reference.size();
        // SAFETY: the two have one class, so one size and one layout, and nobody else is using the
        // copy. References are copied again, whole and through the barrier.
        unsafe {
            let [source, target] = [from, to].map(|it| (it.oop().address() + fields) as *mut u8);
            ptr::copy_nonoverlapping(source, target, from.size() - fields);
            for offset in class.layout.references().iter().map(|&offset| offset as usize) {
                to.oop().part::<super::Slot>(offset).store(None);
                to.store_reference(offset, from.load_reference(offset, Relaxed), Relaxed);
            }
        }
        Ok(copy)
    }
}
