import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;

/** Errors that point back at their causes. */
public class Clues {
    static MethodHandle method;
    static VarHandle variable;

    static class Config {
        static int port = parse();

        static int parse() {
            throw new IllegalStateException("no port");
        }
    }

    interface Attempt {
        Object run() throws Throwable;
    }

    static Throwable failureOf(Attempt attempt) {
        try {
            throw new AssertionError(attempt.run());
        } catch (Throwable e) {
            return e;
        }
    }

    public static void main(String[] args) {
        // The second user of a broken class is shown where the first went wrong.
        failureOf(() -> Config.port);
        Throwable cause = failureOf(() -> Config.port).getCause();
        System.out.println(cause);
        for (StackTraceElement frame : cause.getStackTrace()) System.out.println("  " + frame);

        // A null handle is blamed on its caller, and not on the library's adapter.
        for (int i = 0; i < 2; i++) {
            System.out.println(failureOf(() -> method.invoke(1)));
            System.out.println(failureOf(() -> (int) method.invokeExact()).getStackTrace()[0]);
            System.out.println(failureOf(() -> variable.get("holder")));
        }
    }
}
