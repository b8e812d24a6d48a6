// javac: -XDstringConcat=inline
/** Fields, arrays, casts and calls of every kind, with fresh objects waiting on the operand stack. */
public class EveryObject {
    boolean mz; byte mb; char mc; short ms;
    int mi; long mj; float mf;
    double md; Object mo;
    volatile boolean vz; volatile byte vb; volatile char vc; volatile short vs;
    volatile int vi; volatile long vj; volatile float vf;
    volatile double vd; volatile Object vo;
    static boolean sz; static byte sb; static char sc; static short ss;
    static int si; static long sj; static float sf;
    static double sd; static Object so;
    static volatile boolean wz; static volatile byte wb; static volatile char wc; static volatile short ws;
    static volatile int wi; static volatile long wj; static volatile float wf;
    static volatile double wd; static volatile Object wo;

    static void show(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
        Out.println(z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + (int) (f * 2)
            + " " + (int) (d * 2) + " " + o);
    }

    void store(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
        mz = z; mb = b; mc = c; ms = s; mi = i; mj = j; mf = f; md = d; mo = o;
        show(mz, mb, mc, ms, mi, mj, mf, md, mo);
        vz = z; vb = b; vc = c; vs = s; vi = i; vj = j; vf = f; vd = d; vo = o;
        show(vz, vb, vc, vs, vi, vj, vf, vd, vo);
        sz = z; sb = b; sc = c; ss = s; si = i; sj = j; sf = f; sd = d; so = o;
        show(sz, sb, sc, ss, si, sj, sf, sd, so);
        wz = z; wb = b; wc = c; ws = s; wi = i; wj = j; wf = f; wd = d; wo = o;
        show(wz, wb, wc, ws, wi, wj, wf, wd, wo);
        int last = 1;
        show(new boolean[] {z}[0], new byte[] {0, b}[last], new char[] {c}[0], new short[] {0, s}[last],
            new int[] {i}[0], new long[] {0, j}[last], new float[] {f}[0], new double[] {0, d}[last],
            new Object[] {o}[0]);
    }

    interface Shape {
        int sides();
        default String describe() { return secret() + sides(); }
        private String secret() { return "sides: "; }
        static Shape of(int which) { return which == 0 ? new Box(4) : which == 1 ? new Crate() : new Odd(); }
    }

    static class Box implements Shape {
        int sides;
        Box next;
        Box(int sides) { this.sides = sides; }
        Box(Box next, long gap, Box other, Box last) { this.next = next; sides = other.sides + last.sides; }
        public int sides() { return sides; }
        final Box next() { return next; }
        void nothing() {}
        public String toString() { return "Box" + sides + (next == null ? "" : ">" + next); }
    }

    static class Crate extends Box {
        int more = 2;
        Crate() { super(6); }
        public int sides() { return more; }
        public String describe() { return "crate, " + super.describe() + " of " + super.sides(); }
    }

    static class Odd extends Box implements Cloneable {
        Odd() { super(1); }
        public synchronized int sides() { return sides += 2; }
    }

    static void calls() {
        for (int which : new int[] {0, 0, 1, 2, 1, 0}) {
            Shape shape = Shape.of(which);
            ((Box) shape).nothing();
            Out.println(shape.sides() + " " + ((Box) shape).sides() + " " + shape.describe() + " " + shape);
        }
    }

    static void casts() {
        Object[] all = {null, "", new Odd(), new int[0], new int[1][2], new Crate[0], new Shape[2][0][3], new long[2][]};
        for (Object it : all) {
            Out.println((it instanceof Shape) + " " + (it instanceof Box) + " " + (it instanceof Cloneable)
                + " " + (it instanceof Object[]) + " " + (it instanceof Shape[]) + " " + (it instanceof int[])
                + " " + (it instanceof Cloneable[]) + " " + (it instanceof Object[][][]));
        }
    }

    /** One slot holds a reference, then a number, then a reference again, around allocations. */
    static void juggle(int rounds) {
        Box kept = new Box(0);
        for (int i = 0; i < rounds; i++) {
            if (i % 2 == 0) { Box box = new Box(i); kept.next = box; } else { long bits = -8L * i; kept.sides += bits; }
            Box[] pair = {kept, kept = new Box(new Box(i), i, kept, kept.next = new Box(1))};
            pair[i & 1].next = pair[0] = i % 3 == 0 ? new Box(2) : kept.next();
            pair[1].sides += new Box(3).sides++ + pair[0].sides--;
            Out.println(kept + " " + pair[0]);
        }
    }

    static void expressions(int a, long b) {
        long[] longs = {1, 2};
        EveryObject it = new EveryObject();
        Out.println(a + (a = 5) + a++ * a + " " + (b - (b = 9) + b--) + " " + a + " " + b);
        Out.println(longs[a = 0]++ + (longs[++a] += a) + (it.mj = b) + it.mj++ + (sj = it.mi = a) + " " + longs[0]);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 2; round++) {
            new EveryObject().store(true, (byte) -128, '\uffff', (short) -32768, -1, 1L << 40, 1.5f, -2.5, "text");
            calls();
            casts();
            juggle(6);
            expressions(round, 100);
        }
    }
}

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
