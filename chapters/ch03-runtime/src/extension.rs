//! Room for later chapters. A thread, a class or a method holds at most one value of each type,
//! so a chapter keeps its own state in a type of its own, and this crate never hears of it.

use std::any::Any;
use std::iter::successors;
use std::sync::OnceLock;

/// A set of values, one to a type. It only grows, so reading takes no lock.
#[derive(Default)]
pub struct Extensions(OnceLock<Box<Link>>);

struct Link {
    value: Box<dyn Any + Send + Sync>,
    next: Extensions,
}

impl Extensions {
    /// The `T`, if there is one yet.
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        successors(self.0.get(), |link| link.next.0.get())
            .find_map(|link| link.value.downcast_ref())
    }

    /// The `T`, made now if need be. Racing threads may each make one, but all see the same.
    pub fn get_or_init<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        if let Some(found) = self.get() {
            return found;
        }
        let mut new = Some(Box::new(Link { value: Box::new(make()), next: Self::default() }));
        let mut rest = self;
        loop {
            let link = rest.0.get_or_init(|| new.take().expect("only one place is empty"));
            match link.value.downcast_ref() {
                Some(found) => return found,
                None => rest = &link.next,
            }
        }
    }

    /// The `T`, which starts as its default.
    pub fn get_or_default<T: Any + Send + Sync + Default>(&self) -> &T {
        self.get_or_init(T::default)
    }
}
