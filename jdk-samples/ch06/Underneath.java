import java.lang.StackWalker.Option;
import java.lang.invoke.*;

public class Underneath {
    static int twice(int n) {
        StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES).forEach(frame -> {
            String name = frame.getClassName().replaceAll("^.*\\.|/.*$", "");
            System.out.println(name + "." + frame.getMethodName());
        });
        return 2 * n;
    }

    public static void main(String[] args) throws Throwable {
        MethodType type = MethodType.methodType(int.class, int.class);
        MethodHandle twice = MethodHandles.lookup().findStatic(Underneath.class, "twice", type);
        int answer = (int) twice.invokeExact(21);
    }
}
