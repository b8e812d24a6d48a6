// output: none
// javac: -XDstringConcat=inline
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** With EveryJni.c, uses every function of JNI. A test builds the library and compares with HotSpot. */
public class EveryJni {
    static class Base {
        boolean z; byte b; char c; short s; int i; long j; float f; double d; Object l;
        static boolean sz; static byte sb; static char sc; static short ss; static int si;
        static long sj; static float sf; static double sd; static Object sl;

        Base() {}
        Base(int i, float f, Object l) { this.i = i; this.f = f; this.l = l; }

        boolean m(boolean x) { return x; }   static boolean sm(boolean x) { return !x; }
        byte m(byte x) { return x; }         static byte sm(byte x) { return (byte) -x; }
        char m(char x) { return x; }         static char sm(char x) { return (char) ~x; }
        short m(short x) { return x; }       static short sm(short x) { return (short) -x; }
        int m(int x) { return x; }           static int sm(int x) { return -x; }
        long m(long x) { return x; }         static long sm(long x) { return -x; }
        float m(float x) { return x; }       static float sm(float x) { return -x; }
        double m(double x) { return x; }     static double sm(double x) { return -x; }
        Object m(Object x) { return x; }     static Object sm(Object x) { return "static " + x; }
        void m() { say("Base.m"); }          static void sm() { say("Base.sm"); }

        @Override public String toString() {
            return getClass().getName() + Arrays.asList(z, b, (int) c, s, i, j, f, d, l)
                + Arrays.asList(sz, sb, (int) sc, ss, si, sj, sf, sd, sl);
        }
    }

    static class Derived extends Base implements Greeter {
        @Override int m(int x) { return x + 1; }
        @Override double m(double x) { return x * 2; }
        @Override void m() { say("Derived.m"); }
    }

    interface Greeter { default String greet() { return "hello"; } }
    static class Late { static { say("Late is initialised"); } }
    static class Defined {}

    static void say(Object what) {
        if (what instanceof Throwable thrown) what = thrown.getClass().getName();
        if (what instanceof Member member) what = member.getDeclaringClass() + " " + member.getName();
        String text = Arrays.deepToString(new Object[] {what});
        for (char c : text.substring(1, text.length() - 1).toCharArray()) {
            System.out.print(c >= ' ' && c < 127 ? String.valueOf(c) : "\\" + (int) c);
        }
        System.out.println();
    }

    static void crowd(byte a, float b, char c, double d, short e, float f, int g, double h, long i, float j,
            Object k, double l, boolean m, float n, int o, double p, float q, long r, double s) {
        say(Arrays.asList(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s));
    }

    static void describeThread() {
        Thread self = Thread.currentThread();
        say(self.getName() + " " + self.isDaemon() + " " + self.getThreadGroup().getName());
    }

    static void churn() { for (int i = 0; i < 10; i++) new StringBuilder().append(i).toString(); System.gc(); }
    static void fail() { throw new IllegalStateException("from Java"); }

    static native void calls(Base object);
    static native void fields(Base object);
    static native void classes(byte[] classFile, Method method, Field field);
    static native void strings(String text);
    static native void arrays();
    static native void references(Object object);
    static native void exceptions() throws Exception;
    static native void threads(Object lock);
    static native ByteBuffer buffers(ByteBuffer direct, ByteBuffer heap);
    static native void passCrowd(byte a, float b, char c, double d, short e, float f, int g, double h, long i,
            float j, Object k, double l, boolean m, float n, int o, double p, float q, long r, double s);
    static native void rebind(int to);
    static native int rebound();
    static native int overloaded(int x);
    static native int overloaded(String[] x, long y);
    native synchronized boolean h\u00e9llo_$();
    static native boolean dirtyBoolean();
    static native byte dirtyByte();
    static native char dirtyChar();
    static native short dirtyShort();
    static native int recurse(int depth);
    static native void missing(int[] x);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("EveryJni");
        calls(new Derived());
        fields(new Derived());
        classes(Files.readAllBytes(Path.of("classes/EveryJni$Defined.class")),
            Base.class.getDeclaredMethod("sm", int.class), Base.class.getDeclaredField("j"));
        for (String text : new String[] {"plain", "caf\u00e9\0!", "\u4e2d\ud83d\ude00\ud83d"}) strings(text);
        arrays();
        references(new int[] {1, 2});
        try { exceptions(); } catch (java.io.IOException e) { say("caught " + e); }
        Object lock = new Object();
        threads(lock);
        synchronized (lock) { say("detaching released the lock"); }
        ByteBuffer made = buffers(ByteBuffer.allocateDirect(8).put(1, (byte) 42), ByteBuffer.allocate(8));
        say(made + " " + made.get(2));
        passCrowd((byte) -1, 2.5f, 'c', 4.5, (short) -5, 6.5f, -7, 8.5, 1L << 40, 10.5f, "k", 12.5, true,
            14.5f, 15, 16.5, 17.5f, -18, 19.5);
        for (int to : new int[] {-1, 1, 2, 0}) { rebind(to); say(rebound()); }
        say(overloaded(1) + " " + overloaded(null, 2) + " " + new EveryJni().h\u00e9llo_$());
        say(dirtyBoolean() + " " + dirtyByte() + " " + (int) dirtyChar() + " " + dirtyShort());
        say(recurse(20));
        try { missing(null); } catch (UnsatisfiedLinkError e) { say(e + " at " + e.getStackTrace()[0]); }
        try { System.loadLibrary("absent"); } catch (UnsatisfiedLinkError e) { say(e); }
        if (args.length > 0) try { recurse(Integer.MAX_VALUE); } catch (StackOverflowError e) { say(e); }
    }
}
