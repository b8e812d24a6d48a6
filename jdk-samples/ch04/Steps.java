// output: none
/** Small methods for chapter 4 to take apart. */
public class Steps {
    // ANCHOR: average
    static int average(int a, int b) {
        int sum = a + b;
        return sum / 2;
    }
    // ANCHOR_END: average

    // ANCHOR: literals
    static long literals() {
        int a = 5, b = 100, c = 30_000, d = 40_000;
        long e = 7;
        return e;
    }
    // ANCHOR_END: literals

    // ANCHOR: stuck
    static int stuck(int times) {
        int i = 0;
        while (times-- > 0) i = i++;
        return i;
    }
    // ANCHOR_END: stuck

    // ANCHOR: bump
    static int bump() {
        int[] counts = {41};
        return ++counts[0];
    }
    // ANCHOR_END: bump

    // ANCHOR: make
    static Object make() {
        return new Object();
    }
    // ANCHOR_END: make

    // ANCHOR: sum
    static int sum(int[] values) {
        int total = 0;
        for (int i = 0; i < values.length; i++) total += values[i];
        return total;
    }
    // ANCHOR_END: sum

    // ANCHOR: reuse
    static Object reuse(boolean early) {
        if (early) {
            Object made = new Object();
            made.hashCode();
        } else {
            int count = 7;
        }
        return new int[1];
    }
    // ANCHOR_END: reuse

    // ANCHOR: guarded
    static int guarded(int[] values) {
        try {
            return values[0];
        } catch (NullPointerException e) {
            return -1;
        } finally {
            bump();
        }
    }
    // ANCHOR_END: guarded

    // ANCHOR: locked
    static void locked(Object lock) {
        synchronized (lock) {
            bump();
        }
    }
    // ANCHOR_END: locked

    static synchronized long whole(long value) {
        return value < 0 ? -value : value * 3_000_000_000L;
    }
}
