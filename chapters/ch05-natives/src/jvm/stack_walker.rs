//! `StackWalker`: a thread's frames, handed to Java a batch at a time.
//!
//! The library calls `callStackWalk`, and we call it back with the first batch. The program's
//! function runs inside that call, so the frames being walked cannot return in the meantime. The
//! library asks for more by quoting an *anchor*, which is the walk's place in a list of ours.

use std::vec;

use ch03_runtime::Frame;
use ch03_runtime::class::Hints;
use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;
use parking_lot::Mutex;

use super::resolved_method::{method_of, resolved_method_name};
use super::stack_trace::describe;

const WALKER: &str = "java/lang/StackStreamFactory$AbstractStackWalker";
static DO_STACK_WALK: KnownMethod = KnownMethod::new(WALKER, "doStackWalk", "");

const FRAME_INFO: &str = "java/lang/StackFrameInfo";
static BCI: KnownField<i32> = KnownField::new(FRAME_INFO, "bci");
// Up to JDK 21, a frame's method is described by a `MemberName`.
static MEMBER: KnownField<Handle> = KnownField::new(FRAME_INFO, "memberName");
const MEMBER_NAME: &str = "java/lang/invoke/MemberName";
static MEMBER_CLASS: KnownField<Handle> = KnownField::new(MEMBER_NAME, "clazz");
static MEMBER_METHOD: KnownField<Handle> = KnownField::new(MEMBER_NAME, "method");
static MEMBER_FLAGS: KnownField<i32> = KnownField::new(MEMBER_NAME, "flags");
// Later, the frame describes it itself.
const CLASS_INFO: &str = "java/lang/ClassFrameInfo";
static SUBJECT: KnownField<Handle> = KnownField::new(CLASS_INFO, "classOrMemberName");
static FLAGS: KnownField<i32> = KnownField::new(CLASS_INFO, "flags");
static NAME: KnownField<Handle> = KnownField::new(FRAME_INFO, "name");
static TYPE: KnownField<Handle> = KnownField::new(FRAME_INFO, "type");

// The bits of a walk's mode.
const CLASSES_ONLY: i64 = 0x2;
const FOR_CALLER_CLASS: i64 = 0x4;
const SHOW_HIDDEN: i64 = 0x20;
const WITH_LOCALS: i64 = 0x100;

/// The frames that each of a thread's open walks has yet to hand over, outermost walk first.
#[derive(Default)]
struct Walks(Mutex<Vec<vec::IntoIter<Frame>>>);

/// The arguments of these two differ in every JDK, so they skip libjava and see for themselves.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(WALKER, "callStackWalk", &begin as NativeFn).native(
        WALKER,
        "fetchStackFrames",
        &fetch as NativeFn,
    )
}

/// What the library wants filled: in every JDK, the first argument and the last three.
struct Batch {
    mode: i64,
    start: usize,
    room: usize,
    buffer: Handle,
    /// Whether the library measures a batch by the index at which it ends, or by its length.
    reports_end: bool,
}

impl Batch {
    fn of(arguments: &[Value]) -> Batch {
        let &[_, mode, .., size, start, buffer] = arguments else {
            unreachable!("both methods take at least these")
        };
        let [size, start] = [size, start].map(|value| value.get::<i32>() as usize);
        let (mode, room, reports_end) = match mode {
            Value::Long(mode) => (mode, size, true),
            mode => (mode.get::<i32>().into(), size - start, false),
        };
        Batch { mode, start, room, buffer: buffer.get(), reports_end }
    }

    /// Fills the buffer from the walk with this anchor. Returns the number of frames.
    fn fill(&self, t: &mut Thread, anchor: usize) -> Result<usize> {
        let frames: Vec<_> = walks(t).lock()[anchor - 1].by_ref().take(self.room).collect();
        let is_sensitive = |frame: &&Frame| frame.method.hints().contains(Hints::CALLER_SENSITIVE);
        if let Some(frame) = frames.first().filter(is_sensitive)
            && self.mode & FOR_CALLER_CLASS != 0
        {
            let method = frame.method.external_name();
            let message = format!(
                "StackWalker::getCallerClass called from @CallerSensitive '{method}' method"
            );
            return Err(t.throw(errors::UNSUPPORTED_OPERATION, message));
        }
        for (index, &frame) in (self.start..).zip(&frames) {
            t.scope(|t| self.store(t, index, frame))?;
        }
        Ok(frames.len())
    }

    fn store(&self, t: &mut Thread, index: usize, Frame { method, bci }: Frame) -> Result<()> {
        let (info, class) = (t.object(self.buffer).element(index).get(), t.mirror(method.class)?);
        let subject = match self.mode & CLASSES_ONLY {
            0 => resolved_method_name(t, method).inspect(|_| BCI.set(t, info, bci.into()))?,
            _ => class,
        };
        if SUBJECT.find(t).is_some() {
            SUBJECT.set(t, info, subject);
            FLAGS.set(t, info, FLAGS.get(t, info) | member_flags(method));
        } else if self.mode & CLASSES_ONLY != 0 {
            t.object(self.buffer).set_element(index, class);
        } else {
            let member = MEMBER.get(t, info);
            MEMBER_CLASS.set(t, member, class);
            MEMBER_METHOD.set(t, member, subject);
            MEMBER_FLAGS.set(t, member, member_flags(method));
        }
        Ok(())
    }
}

fn walks(t: &Thread) -> &Mutex<Vec<vec::IntoIter<Frame>>> {
    &t.extensions.get_or_default::<Walks>().0
}

/// A method's modifiers, with the bits that `MemberName` adds to them.
fn member_flags(method: MethodRef) -> i32 {
    const METHOD: i32 = 0x1_0000;
    const CONSTRUCTOR: i32 = 0x2_0000;
    const CALLER_SENSITIVE: i32 = 0x10_0000;
    const HIDDEN: i32 = 0x40_0000;
    let bit = |bit: i32, is_set: bool| if is_set { bit } else { 0 };
    i32::from(method.access.bits())
        | if method.is_constructor() { CONSTRUCTOR } else { METHOD }
        | bit(CALLER_SENSITIVE, method.hints().contains(Hints::CALLER_SENSITIVE))
        | bit(HIDDEN, method.is_hidden())
}

/// Whether a frame is part of `StackWalker` itself.
fn is_machinery(frame: &Frame) -> bool {
    let class = frame.method.class;
    let mut lineage = class.ancestry().filter(|class| class.loader.is_boot());
    lineage.any(|class| [WALKER, "java/lang/StackWalker"].contains(&class.name()))
}

fn begin(t: &mut Thread, _: MethodRef, arguments: &[Value]) -> Result<Value> {
    let (walker, skip, batch) = (arguments[0], arguments[2].get::<i32>(), Batch::of(arguments));
    if batch.mode & WITH_LOCALS != 0 {
        return Err(t.throw(errors::UNSUPPORTED_OPERATION, "Siphon cannot show a frame's locals"));
    }
    let shows_hidden = batch.mode & (SHOW_HIDDEN | FOR_CALLER_CLASS) == SHOW_HIDDEN;
    let frames = t.frames().into_iter().skip_while(is_machinery).skip(skip as usize);
    let frames: Vec<_> = frames.filter(|it| shows_hidden || !it.method.is_hidden()).collect();
    walks(t).lock().push(frames.into_iter());
    let anchor = walks(t).lock().len();
    let result = batch.fill(t, anchor).and_then(|count| {
        let (start, count) = (batch.start as i32, count as i32);
        DO_STACK_WALK.call(t, args![walker, anchor as i64, skip, count, start, start + count])
    });
    walks(t).lock().pop();
    result
}

fn fetch(t: &mut Thread, _: MethodRef, arguments: &[Value]) -> Result<Value> {
    let batch = Batch::of(arguments);
    let count = batch.fill(t, arguments[2].get::<i64>() as usize)?;
    Ok(Value::Int(if batch.reports_end { batch.start + count } else { count } as i32))
}

/// The frame that a `StackFrameInfo` was filled from.
fn frame_of(info: Ref<'_>) -> Frame {
    let name = match SUBJECT.find(info.thread()) {
        Some(_) => info.follow(&SUBJECT),
        None => info.follow(&MEMBER).and_then(|member| member.follow(&MEMBER_METHOD)),
    };
    let method = name.and_then(method_of).expect("the library shows only frames that were filled");
    Frame { method, bci: info.get(&BCI) as u16 }
}

exports! {
    /// Fills in a `StackTraceElement` from a `StackFrameInfo`.
    fn JVM_InitStackTraceElement(t, element: Handle, info: Handle) {
        describe(t, element, frame_of(t.object(info)))
    }

    /// Gives a `StackFrameInfo` the name and the descriptor of its method.
    fn JVM_ExpandStackFrameInfo(t, info: Handle) {
        let method = frame_of(t.object(info)).method;
        for (field, text) in [(&NAME, method.name()), (&TYPE, method.descriptor())] {
            if field.get(t, info).is_null() {
                let string = t.literal(text)?;
                field.set(t, info, string);
            }
        }
        Ok(())
    }
}
