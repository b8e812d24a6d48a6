//! # Project: an interpreter
//!
//! The chapter's stack machine never learns about objects. Yours takes the place of the VM's real
//! interpreter, on the real heap, and ends up running the JDK's collections. `src/numbers.rs` has
//! Java's arithmetic, and the project's page lists what the rest of the VM will do for you.

// SOLUTION 1
use ch01_classfile::instruction::*;
use ch01_classfile::{Code, Instruction as I};
// END
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Engine;
// SOLUTION 2
use ch04_interpreter::resolve;
// END
// SOLUTION 1
use exercises_ch04::numbers;
// END

/// Your interpreter. The VM comes to it whenever a Java method has to run.
pub struct Interpreter;

impl Engine for Interpreter {
    /// `arguments` has one value for each argument, whatever its size, starting with any receiver.
    fn call(&self, t: &mut Thread, method: MethodRef, arguments: &[Value]) -> Result<Value> {
        // SOLUTION 1
        // SOLUTION 2
        t.check_native_stack()?;
        // END
        // SOLUTION 4
        if method.access.contains(Access::SYNCHRONIZED) {
            let lock =
                if method.is_static() { t.mirror(method.class)? } else { arguments[0].get() };
            return t.synchronized(lock, |t| run(t, method, arguments));
        }
        // END
        run(t, method, arguments)
        // STARTER
        // todo!("run {method} on {arguments:?}, in thread {}", t.id())
        // END
    }

    fn initialize(&self, t: &mut Thread, class: ClassRef) -> Result<()> {
        ch04_interpreter::initialize::initialize(t, class)
    }
}
// SOLUTION 1

fn run(t: &mut Thread, method: MethodRef, arguments: &[Value]) -> Result<Value> {
    // SOLUTION 2
    if method.is_native() {
        return t.find_native(method)?(t, method, arguments);
    }
    // END
    let code = method.code().expect("the method is not abstract");
    let mut frame = Frame { class: method.class, code, pc: 0, locals: vec![], stack: vec![] };
    arguments.iter().for_each(|&argument| frame.push(argument));
    frame.locals = std::mem::take(&mut frame.stack);
    frame.locals.resize(code.max_locals.into(), Value::Void);
    // SOLUTION 5
    let base = t.local_count();
    let crowd = base + 2 * (frame.locals.len() + usize::from(code.max_stack)) + 16;
    let mut outcome = loop {
        if t.local_count() > crowd {
            keep_only(t, base, frame.locals.iter_mut().chain(&mut frame.stack));
        }
        match frame.step(t).or_else(|thrown| frame.unwind(t, thrown)).transpose() {
            Some(outcome) => break outcome,
            None => continue,
        }
    };
    keep_only(t, base, outcome.iter_mut());
    outcome
    // STARTER
    // loop {
    //     if let Some(result) = frame.step(t).or_else(|thrown| frame.unwind(t, thrown))? {
    //         return Ok(result);
    //     }
    // }
    // END
}
// SOLUTION 5

/// Releases the handles that were made since there were `base`, and gives `values` new ones.
fn keep_only<'a>(t: &Thread, base: usize, values: impl Iterator<Item = &'a mut Value>) {
    let objects = values.filter(|value| matches!(value, Value::Object(_)));
    // A `Ref` needs no handle, and nothing here is a safepoint.
    let objects: Vec<_> = objects.map(|value| (t.get(value.get()), value)).collect();
    t.release_locals(base);
    for (object, value) in objects {
        *value = object.into();
    }
}
// END

/// One call. A `long` or a `double` is followed by a `Void`, among the locals and on the stack.
struct Frame<'a> {
    class: ClassRef,
    code: Code<'a>,
    pc: usize,
    locals: Vec<Value>,
    stack: Vec<Value>,
}

impl Frame<'_> {
    fn push(&mut self, value: impl Into<Value>) {
        match value.into() {
            Value::Void => {}
            wide @ (Value::Long(_) | Value::Double(_)) => self.stack.extend([wide, Value::Void]),
            value => self.stack.push(value),
        }
    }

    fn pop(&mut self) -> Value {
        let mut pop = || self.stack.pop().expect("the code was verified");
        match pop() {
            Value::Void => pop(),
            value => value,
        }
    }

    /// Pops two values, and returns them in the order in which they were pushed.
    fn pop_two(&mut self) -> (Value, Value) {
        let right = self.pop();
        (self.pop(), right)
    }

    /// Runs one instruction, and gives the method's result if that was its last.
    fn step(&mut self, t: &mut Thread) -> Result<Option<Value>> {
        let mut code = Instructions::at(self.code.bytecode, self.pc);
        let (_, instruction) = code.next().and_then(|it| it.ok()).expect("the code was verified");
        let jump = match instruction {
            I::Return(kind) => return Ok(Some(kind.map_or(Value::Void, |_| self.pop()))),
            I::Goto(to) => Some(to),
            I::If(condition, to) => numbers::holds(self.pop().get(), condition, 0).then_some(to),
            // SOLUTION 3
            I::IfNull(to) => t.get(self.pop().get()).is_none().then_some(to),
            I::IfNonNull(to) => t.get(self.pop().get()).is_some().then_some(to),
            I::IfCompare(condition, Kind::Reference, to) => {
                let (left, right) = self.pop_two();
                (t.same(left.get(), right.get()) == (condition == Condition::Eq)).then_some(to)
            }
            // END
            I::IfCompare(condition, _, to) => {
                let (left, right) = self.pop_two();
                numbers::holds(left.get(), condition, right.get()).then_some(to)
            }
            I::Switch(switch) => {
                let key: i32 = self.pop().get();
                let case = switch.cases().find(|&(case, _)| case == key);
                Some(case.map_or(switch.default_target(), |(_, to)| to))
            }
            _ => self.execute(t, instruction).map(|()| None)?,
        };
        self.pc = jump.unwrap_or(code.pc());
        Ok(None)
    }

    /// Runs an instruction that does not jump.
    fn execute(&mut self, t: &mut Thread, instruction: I) -> Result<()> {
        let result = match instruction {
            I::Nop => Value::Void,
            I::ConstInt(value) => value.into(),
            I::ConstLong(value) => value.into(),
            I::ConstFloat(value) => value.into(),
            I::ConstDouble(value) => value.into(),
            I::Load(_, slot) => self.locals[usize::from(slot)],
            I::Store(_, slot) => {
                self.locals[usize::from(slot)] = self.pop();
                Value::Void
            }
            I::Increment(slot, amount) => {
                let local = &mut self.locals[usize::from(slot)];
                *local = local.get::<i32>().wrapping_add(amount.into()).into();
                Value::Void
            }
            I::Stack(shuffle) => {
                let (count, pattern) = shuffle.pattern();
                let taken = self.stack.split_off(self.stack.len() - count);
                self.stack.extend(pattern.iter().map(|&index| taken[index]));
                Value::Void
            }
            I::Arithmetic(operator, _) => {
                let (left, right) = self.pop_two();
                numbers::arithmetic(left, operator, right)
                    .ok_or_else(|| t.throw(errors::ARITHMETIC, "/ by zero"))?
            }
            I::Negate(_) => numbers::negate(self.pop()),
            I::Convert(_, to) => numbers::convert(self.pop(), to),
            I::Narrow(to) => numbers::narrow(self.pop(), to),
            I::Compare(_, nan) => {
                let (left, right) = self.pop_two();
                numbers::compare(left, right, nan)
            }
            // SOLUTION 2
            I::Ldc(index) | I::Ldc2(index) => resolve::constant(t, self.class, index)?,
            I::GetStatic(index) | I::PutStatic(index) => {
                let field = resolve::field(t, self.class, index)?;
                t.initialize(field.class)?;
                let mirror = t.mirror(field.class)?;
                if let I::GetStatic(_) = instruction {
                    t.object(mirror).field(field)
                } else {
                    t.object(mirror).set_field(field, self.pop());
                    Value::Void
                }
            }
            I::Invoke(kind, index) => {
                let method = resolve::method(t, self.class, index)?;
                let mut arguments: Vec<_> = method.argument_kinds().map(|_| self.pop()).collect();
                arguments.reverse();
                match kind {
                    // SOLUTION 3
                    InvokeKind::Special => {
                        let named = resolve::owner(t, self.class, index)?;
                        let target = resolve::special_target(t, self.class, named, method)?;
                        t.non_null(arguments[0].get())?;
                        t.call(target, &arguments)?
                    }
                    // END
                    _ => t.invoke(method, &arguments)?,
                }
            }
            // END
            // SOLUTION 4
            I::Throw => return Err(t.throw_object(self.pop().get())),
            I::MonitorEnter => {
                let object = t.non_null(self.pop().get())?;
                t.vm.locks.enter(t, object);
                Value::Void
            }
            I::MonitorExit => {
                let object = t.non_null(self.pop().get())?;
                t.check_owner(object)?;
                t.vm.locks.exit(t.object(object));
                Value::Void
            }
            // END
            // SOLUTION 3
            _ => self.on_the_heap(t, instruction)?,
            // STARTER
            // _ => todo!("{instruction:?}"),
            // END
        };
        self.push(result);
        Ok(())
    }
    // SOLUTION 3

    /// Runs an instruction that makes or uses an object, and returns what it should push.
    fn on_the_heap(&mut self, t: &mut Thread, instruction: I) -> Result<Value> {
        Ok(match instruction {
            I::ConstNull => Handle::NULL.into(),
            I::New(index) => {
                let class = resolve::class(t, self.class, index)?;
                t.initialize(class)?;
                t.new_object(class)?.into()
            }
            I::GetField(index) => {
                let field = resolve::field(t, self.class, index)?;
                let object = t.non_null(self.pop().get())?;
                t.object(object).field(field)
            }
            I::PutField(index) => {
                let field = resolve::field(t, self.class, index)?;
                let (object, value) = self.pop_two();
                let object = t.non_null(object.get())?;
                t.object(object).set_field(field, value);
                Value::Void
            }
            I::InstanceOf(index) | I::CheckCast(index) => {
                let object: Handle = self.pop().get();
                let fits = match t.get(object) {
                    Some(_) => {
                        let class = resolve::class(t, self.class, index)?;
                        Some(t.is_instance(object, class))
                    }
                    None => None,
                };
                match (instruction, fits) {
                    (I::InstanceOf(_), _) => (fits == Some(true)).into(),
                    (_, Some(false)) => return Err(t.throw_plain(errors::CLASS_CAST)),
                    _ => object.into(),
                }
            }
            I::NewArray(element) => t.new_array(t.vm.primitive(element), self.pop().get())?.into(),
            I::ANewArray(index) => {
                let element = resolve::class(t, self.class, index)?;
                t.new_array(element, self.pop().get())?.into()
            }
            I::MultiANewArray(index, dimensions) => {
                let class = resolve::class(t, self.class, index)?;
                let mut lengths: Vec<i32> = (0..dimensions).map(|_| self.pop().get()).collect();
                lengths.reverse();
                t.new_nested_arrays(class, &lengths)?.into()
            }
            I::ArrayLength => {
                let array = t.non_null(self.pop().get())?;
                (t.object(array).length() as i32).into()
            }
            I::ArrayLoad(_) => {
                let (array, index) = self.pop_element(t)?;
                t.object(array).element(index)
            }
            I::ArrayStore(_) => {
                let value = self.pop();
                let (array, index) = self.pop_element(t)?;
                if matches!(value, Value::Object(it) if !t.object(array).admits(t.get(it))) {
                    return Err(t.throw_plain(errors::ARRAY_STORE));
                }
                t.object(array).set_element(index, value);
                Value::Void
            }
            _ => return Err(t.throw(errors::UNSUPPORTED_OPERATION, format!("{instruction:?}"))),
        })
    }

    /// Pops an array and an index that is inside it.
    fn pop_element(&mut self, t: &mut Thread) -> Result<(Handle, usize)> {
        let (array, index) = self.pop_two();
        let (array, index) = (t.non_null(array.get())?, index.get::<i32>());
        match usize::try_from(index) {
            Ok(index) if index < t.object(array).length() => Ok((array, index)),
            _ => Err(t.throw(errors::ARRAY_INDEX_OUT_OF_BOUNDS, index)),
        }
    }
    // END

    /// Goes to this method's handler for the pending exception, or else passes the exception on.
    // SOLUTION 4
    fn unwind(&mut self, t: &mut Thread, _: Thrown) -> Result<Option<Value>> {
        let exception = t.catch();
        for row in self.code.exception_table.iter() {
            if !(row.start.into()..row.end.into()).contains(&self.pc) {
                continue;
            }
            let class =
                (row.catch_type != 0).then(|| resolve::class(t, self.class, row.catch_type));
            if class.transpose()?.is_none_or(|class| t.is_instance(exception, class)) {
                (self.stack, self.pc) = (vec![exception.into()], row.handler.into());
                return Ok(None);
            }
        }
        Err(t.throw_object(exception))
    }
    // STARTER
    // fn unwind(&mut self, _: &mut Thread, thrown: Thrown) -> Result<Option<Value>> {
    //     Err(thrown)
    // }
    // END
}
// END

#[path = "../../exercises/ch04/tests/50_interpreter.rs"]
mod tests;
