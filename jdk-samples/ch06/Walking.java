import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.function.Function;

/** StackWalker, and what traces make of the hidden frames behind lambdas. */
public class Walking {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() { return WALKER.getCallerClass(); }
    }

    Walking(int depth) {
        if (depth > 0) {
            new Walking(depth - 1);
            return;
        }
        System.out.println(WALKER.<Long>walk(frames -> frames.count()) + " frames");
        StackFrame top = WALKER.walk(frames -> frames.findFirst()).get();
        System.out.println(top + " " + top.getMethodName() + top.getDescriptor() + " " + top.getMethodType());
        // One walk inside another, while the outer one still has batches to fetch.
        System.out.println(WALKER.<Long>walk(outer -> outer.filter(frame ->
                WALKER.walk(inner -> inner.anyMatch(it -> it.getMethodName().equals("main")))).count()));
    }

    public static void main(String[] args) throws Exception {
        new Walking(100);
        System.out.println(Callee.caller());
        System.out.println(Callee.class.getDeclaredMethod("caller").invoke(null));

        Runnable lambda = () -> {
            WALKER.forEach(frame -> System.out.println("  " + frame.getLineNumber()));
            long all = StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES).walk(frames -> frames.count());
            System.out.println(all + " with the hidden ones");
        };
        lambda.run();

        Function<String, Integer> length = String::length;
        try {
            length.apply(null);
        } catch (NullPointerException e) {
            System.out.println("from a hidden frame: " + e.getMessage());
        }
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            StackTraceElement frame = e.getStackTrace()[0], own = new Throwable().getStackTrace()[0];
            System.out.println(frame.getModuleName() + " " + frame.getClassLoaderName()
                    + " " + (frame.getModuleVersion() != null) + ", " + own.getClassLoaderName());
        }
    }
}
