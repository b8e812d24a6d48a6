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

    // Two arrays of each type, for loops that can be vectorised. In the last phase they are one.
    static byte[] byte0 = new byte[80], byte1 = new byte[80];
    static short[] short0 = new short[80], short1 = new short[80];
    static char[] char0 = new char[80], char1 = new char[80];
    static int[] int0 = new int[80], int1 = new int[80];
    static long[] long0 = new long[80], long1 = new long[80];
    static float[] float0 = new float[80], float1 = new float[80];
    static double[] double0 = new double[80], double1 = new double[80];

    static void stir() {
        if (phase == 2) {
            byte0 = byte1; short0 = short1; char0 = char1; int0 = int1;
            long0 = long1; float0 = float1; double0 = double1;
        }
        for (int i = 0; i < 80; i++) {
            note(byte0[i] + short0[i] * 3 + char0[i] * 5 + int0[i] * 7 + long0[i]);
            note(Double.doubleToLongBits(double0[i]) + Float.floatToIntBits(float0[i]));
            int x = next();
            byte1[i] = (byte) x; short1[i] = (short) x; char1[i] = (char) x; int1[i] = x;
            long1[i] = state; float1[i] = x; double1[i] = aDouble();
        }
    }

    static final RuntimeException SIGNAL = new UnsupportedOperationException();

    static int picky(int x) {
        if ((x & 3) == 1) throw SIGNAL;
        return x;
    }

    static synchronized int guarded(int x) {
        try {
            return picky(x);
        } finally {
            counter++;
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
        stir();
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
                stir();
                System.out.println("phase " + phase + ", method " + method + ": " + sum);
            }
        }
    }
}
