import java.lang.invoke.*;
import java.util.function.*;

// What every generated program starts with. The generator adds the class `Generated`.
public class Prelude {
    interface Shape {
        int weigh(int x);

        default long twice(long x) {
            return 2 * x + weigh(1);
        }
    }

    static class Base implements Shape {
        int i;
        long l;
        byte b;
        char c;
        double d;
        volatile int v;
        Base next;

        Base(int i) {
            this.i = i;
        }

        int getI() {
            return i;
        }

        public int weigh(int x) {
            return x + i;
        }

        int rare(int x) {
            return x ^ b;
        }

        synchronized int locked(int x) {
            return i += 100 / (x | 1) + 7 / (x & 255);
        }
    }

    static class Left extends Base {
        Left(int i) {
            super(i + 1);
        }

        public int weigh(int x) {
            return x * 3 - c++;
        }
    }

    static final class Right extends Base implements Comparable<Right> {
        Right(int i) {
            super(-i);
        }

        public int weigh(int x) {
            return x % (i & 63);
        }

        public int compareTo(Right other) {
            return i - other.i;
        }
    }

    // Nothing loads this until the last phase, and then it breaks what the compiler assumed.
    static class Late extends Base {
        Late(int i) {
            super(i);
        }

        int rare(int x) {
            return ~x;
        }

        static Base make(int i) {
            return new Late(i);
        }
    }

    record Pair(int first, long second) {}

    static final int[] TABLE = {3, 1, 4, 1, 5, 9, 2, 6};
    static final String[] WORDS = {"siphon", "", "caf\u00e9", "\u8679\u5438\u58f6"};
    static final MethodHandle WEIGH;
    static final VarHandle FIELD;

    static {
        try {
            var type = MethodType.methodType(int.class, int.class);
            WEIGH = MethodHandles.lookup().findVirtual(Base.class, "weigh", type);
            FIELD = MethodHandles.lookup().findVarHandle(Base.class, "i", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int phase, counter;
    static long sum, state = 1;
    static Base shared = new Base(5);

    static int viaHandle(Base o, int x) {
        try {
            return (int) WEIGH.invokeExact(o, x);
        } catch (RuntimeException e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static int apply(IntUnaryOperator f, int x) {
        return f.applyAsInt(x);
    }

    static IntUnaryOperator adder(int n) {
        return x -> x + n;
    }

    static long many(int a, long b, double c, Base d, float e, int f, long g) {
        return a + b + (long) c + (d == null ? 0 : d.i) + (long) e * f - g;
    }

    static void note(long x) {
        sum = sum * 31 + x;
    }

    static void note(Base o) {
        note(o == null ? 0 : o.i + o.l + o.b + o.c + o.v + Double.doubleToLongBits(o.d));
    }

    static void caught(Throwable e) {
        note(e.getClass().getName().hashCode() + String.valueOf(e.getMessage()).hashCode());
        for (StackTraceElement frame : e.getStackTrace()) {
            note(frame.getLineNumber());
        }
    }

    static int next() {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 32);
    }

    // Inputs start tame, so that the profile misleads the compiler, and then grow wild.
    static int anInt() {
        int[] edges = {0, -1, 1, Integer.MIN_VALUE, Integer.MAX_VALUE, 32, 255};
        int x = next();
        return phase == 0 || (x & 3) > 1 ? (x >>> 29) + 1 : (x & 1) > 0 ? x : edges[(x >>> 8) % 7];
    }

    static double aDouble() {
        double[] edges = {Double.NaN, -0.0, 0.0, 1e300, -1e19, Double.NEGATIVE_INFINITY};
        return phase == 0 || (next() & 3) > 0 ? anInt() * 1.5 : edges[(next() >>> 8) % 6];
    }

    static Base anObject() {
        return switch ((next() >>> 8) % (1 + phase * 2)) {
            case 0 -> new Base(anInt());
            case 1 -> new Left(anInt());
            case 2 -> new Right(anInt());
            case 3 -> (next() & 768) == 0 ? null : shared;
            default -> Late.make(anInt());
        };
    }

    public static void main(String[] args) {
        int calls = Integer.parseInt(args[0]);
        for (phase = 0; phase < 3; phase++) {
            for (int method = 0; method < Generated.COUNT; method++) {
                for (int call = 0; call < calls; call++) {
                    int[] array = new int[phase == 0 ? 48 : next() >>> 26];
                    Base object = anObject();
                    try {
                        note(Generated.call(method, anInt(), (long) anInt() * anInt(), aDouble(), array, object));
                    } catch (RuntimeException e) {
                        caught(e);
                    }
                    note(java.util.Arrays.hashCode(array) + counter);
                    note(object);
                    note(object != null && Thread.holdsLock(object) ? 1 : 0);
                }
                System.out.println("phase " + phase + ", method " + method + ": " + sum);
            }
        }
    }
}
