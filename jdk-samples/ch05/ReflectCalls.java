// javac: -XDstringConcat=inline -parameters
import java.lang.reflect.*;
import java.util.Arrays;

/** Calls through reflection: which method runs, which arguments pass, and what is thrown. */
public class ReflectCalls {
    interface Greeter { default String greet() { return "interface"; } }
    static abstract class Base implements Greeter {
        abstract String name();
        private String secret() { return "base's secret"; }
    }
    static class Derived extends Base {
        Derived() {}
        Derived(final long size, String... rest) throws IllegalStateException {
            if (size < 0) throw new IllegalStateException("negative");
        }
        String name() { return "derived"; }
        String secret() { return "derived's secret"; }
        public String greet() { return "class"; }
        public String toString() { return "a Derived"; }
    }
    static class Broken {
        static { if (true) throw new ArithmeticException("in the initialiser"); }
        static void touch() {}
    }
    record Point(int x) {}

    static boolean same(boolean it) { return it; }
    static byte same(byte it) { return it; }
    static char same(char it) { return it; }
    static short same(short it) { return it; }
    static int same(int it) { return it; }
    static long same(long it) { return it; }
    static float same(float it) { return it; }
    static double same(double it) { return it; }
    static Number same(Number it) { return it; }
    static void fail() throws Exception { throw new Exception("from the method"); }

    static String call(Executable target, Object receiver, Object... arguments) {
        try {
            return "" + (target instanceof Method method ? method.invoke(receiver, arguments)
                : ((Constructor<?>) target).newInstance(arguments));
        } catch (IllegalArgumentException e) {
            return "-";
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            return e.getClass().getSimpleName() + " around " + e.getCause();
        } catch (Exception e) {
            return e.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) throws Exception {
        Object[] boxes = {true, (byte) -1, 'a', (short) -2, 3, 4L, 5.5f, 6.5, "text", null};
        for (Class<?> type : new Class<?>[] {boolean.class, byte.class, char.class, short.class,
                int.class, long.class, float.class, double.class, Number.class}) {
            StringBuilder row = new StringBuilder(type.getSimpleName() + ":");
            Method same = ReflectCalls.class.getDeclaredMethod("same", type);
            for (Object box : boxes) row.append(" ").append(call(same, null, box));
            System.out.println(row);
        }

        Derived derived = new Derived();
        Method name = Base.class.getDeclaredMethod("name");
        System.out.println(call(name, derived));
        System.out.println(call(name, null));
        System.out.println(call(name, "not a Base"));
        System.out.println(call(name, derived, "one too many"));
        System.out.println(call(Base.class.getDeclaredMethod("secret"), derived));
        System.out.println(call(Greeter.class.getMethod("greet"), derived));
        System.out.println(call(Object.class.getMethod("toString"), derived));
        System.out.println(call(ReflectCalls.class.getDeclaredMethod("fail"), "ignored"));
        System.out.println(call(Broken.class.getDeclaredMethod("touch"), null));
        // The caller of forName is still this class, whose loader can find Point.
        System.out.println(call(Class.class.getMethod("forName", String.class), null, "ReflectCalls$Point"));

        Constructor<?> sized = Derived.class.getDeclaredConstructor(long.class, String[].class);
        System.out.println(sized + " " + Arrays.toString(sized.getParameters()));
        System.out.println(call(sized, null, 1, null));
        System.out.println(call(sized, null, -1, new String[0]));
        System.out.println(call(sized, null, 1, new Object[0]));
        System.out.println(call(Base.class.getDeclaredConstructor(), null));

        // Some fields stay final whatever setAccessible says.
        Field x = Point.class.getDeclaredField("x");
        x.setAccessible(true);
        try {
            x.set(new Point(1), 2);
        } catch (IllegalAccessException e) {
            System.out.println(x + " is " + x.get(new Point(1)) + " for good");
        }
    }
}
