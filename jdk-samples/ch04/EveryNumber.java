// javac: -XDstringConcat=inline
/** Every operator, comparison and cast, on the numbers at which they are most likely to go wrong. */
public class EveryNumber {
    static final long[] WHOLE = {
        0, 1, -1, 2, 31, 32, 33, 63, 64, 127, 128, -129, 32767, 32768, -32769, 65535, 16777217,
        Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, (1L << 53) + 1, 0x7fffffbfffffffffL,
        Long.MAX_VALUE, Long.MIN_VALUE,
    };
    static final double[] REAL = {
        0.0, -0.0, 1, -1, 0.1, -2.5, 3.999, 1e10, -1e19, 1e39, 1e-46, Float.MIN_VALUE,
        Float.MAX_VALUE, Double.MIN_VALUE, Double.MAX_VALUE, 1 / 0.0, -1 / 0.0, Double.NaN,
    };
    static long hash;

    static void see(long... values) {
        for (long value : values) hash = (hash ^ value ^ hash >>> 29) * 0x9E3779B97F4A7C15L;
    }

    static void real(double... values) {
        for (double value : values) see(value != value ? 1 : Double.doubleToRawLongBits(value));
    }

    static void truth(boolean... values) {
        for (boolean value : values) see(value ? 3 : 5);
    }

    static void ints(int a, int b) {
        see(a + b, a - b, a * b, a << b, a >> b, a >>> b, a & b, a | b, a ^ b, -a, 7 - a);
        see(a + 1, a * -3, a / -1, a % -1, a / 8, a % 8, a << 33, a >> -1, a >>> 28, a & 0xff00);
        if (b != 0) see(a / b, a % b);
        see((byte) a, (char) a, (short) a, b += 127, b -= 129, b += 32767);
        real((float) a, a);
        truth(a < b, a <= b, a == b, a != b, a >= b, a > b, a < 0, a <= 0, a == 0, a != 0);
        truth(a >= 0, a > 0, a < 32767, a < 32768, a > -32769, a == Integer.MIN_VALUE, 5 < a);
    }

    static void longs(long a, long b) {
        see(a + b, a - b, a * b, a << b, a >> b, a >>> b, a & b, a | b, a ^ b, -a, (int) a);
        see(a + 1, a / -1, a % -1, a << 65, a >>> -1, a & -2, a & 0xffffffffL, a ^ 1L << 31);
        if (b != 0) see(a / b, a % b);
        real((float) a, a);
        truth(a < b, a <= b, a == b, a != b, a >= b, a > b, a < 0, a == -1, a > 40000, a < 1L << 32);
    }

    static void floats(float a, float b) {
        real(a + b, a - b, a * b, a / b, a % b, -a, a + 0f, a * -0f, a / 0.1f, a % 2f, 0f - a);
        see((int) a, (long) a, (byte) a, (char) a);
        truth(a < b, a <= b, a == b, a != b, a >= b, a > b, !(a < b), !(a <= b), !(a > b));
        truth(!(a >= b), a < 0f, a == -0f, a >= 1f, a > Float.MIN_VALUE, a != Float.NaN);
    }

    static void doubles(double a, double b) {
        real(a + b, a - b, a * b, a / b, a % b, -a, a + -0.0, a * 0.5, a / 0.1, (float) a);
        see((int) a, (long) a, (short) a);
        truth(a < b, a <= b, a == b, a != b, a >= b, a > b, !(a < b), !(a <= b), !(a > b));
        truth(!(a >= b), a < 0.0, a == -0.0, a >= 1.0, a > 0.1, a <= Float.MIN_VALUE);
        // A loop's test is repeated, reversed, at its foot. NaN must still end it.
        int rounds = 0;
        for (double x = a; x < b && rounds < 3; x = x * b - a) rounds++;
        for (double x = a; !(x >= b) && rounds < 6; x = x * b - a) rounds++;
        see(rounds);
    }

    static void switches(int key) {
        see(switch (key) { case -1 -> 1; case 0 -> 2; case 1 -> 3; case 3 -> 4; default -> 5; });
        see(switch (key) { case 0x7ffffffd -> 1; case 0x7ffffffe -> 2; case 0x7fffffff -> 3; default -> 4; });
        see(switch (key) { case 0x80000000 -> 1; case 0x80000001 -> 2; case 0x80000002 -> 3; default -> 4; });
        see(switch (key) { case 0x80000000 -> 1; case 64 -> 2; case 0x7fffffff -> 3; default -> 4; });
        switch (key) { default: see(6); }
    }

    static void report(String what) {
        Out.println(what + " " + hash);
        hash = 0;
    }

    public static void main(String[] args) {
        for (long a : WHOLE) for (long b : WHOLE) ints((int) a, (int) b);
        report("int");
        for (long a : WHOLE) for (long b : WHOLE) longs(a, b);
        report("long");
        for (double a : REAL) for (double b : REAL) floats((float) a, (float) b);
        report("float");
        for (double a : REAL) for (double b : REAL) doubles(a, b);
        report("double");
        for (long key : WHOLE) for (int near = -2; near <= 2; near++) switches((int) key + near);
        report("switch");
    }
}

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
