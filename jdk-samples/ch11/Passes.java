// Small methods, each of which gives one part of the compiler something to do.
public class Passes {
    // ANCHOR: mix
    static int mix(int a, int b) {
        return a * 31 + b;
    }
    // ANCHOR_END: mix

    // ANCHOR: gap
    static int gap(int a, int b) {
        int d = a - b;
        if (d < 0) d = -d;
        return d + 1;
    }
    // ANCHOR_END: gap

    // ANCHOR: sum
    static int sum(int[] a, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += a[i];
        return sum;
    }
    // ANCHOR_END: sum

    // ANCHOR: fold
    static final boolean VERBOSE = Boolean.getBoolean("verbose");
    static final int MINUTES = Integer.getInteger("minutes", 5);

    static int seconds(int minutes) { return minutes * 60; }

    static int deadline(int now) {
        if (VERBOSE) System.out.println("working out a deadline");
        return now + seconds(MINUTES);
    }
    // ANCHOR_END: fold

    // ANCHOR: square
    static int square(int[] a, int i) {
        return a[i] * a[i];
    }
    // ANCHOR_END: square

    // ANCHOR: loads
    int width, height;
    volatile int version;

    int resize() {
        width = 5;
        height = width + 1;
        int seen = version;
        return width + seen;
    }
    // ANCHOR_END: loads

    // ANCHOR: hoist
    static int repeat(Passes box, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += box.width * box.height;
        return sum;
    }
    // ANCHOR_END: hoist

    // ANCHOR: tally
    static class Tally {
        int count;
        synchronized void add(int n) { count += n; }
    }
    // ANCHOR_END: tally

    // ANCHOR: alone
    static int alone(int a, int b) {
        Tally tally = new Tally();
        tally.add(a);
        tally.add(b);
        return tally.count;
    }
    // ANCHOR_END: alone

    // ANCHOR: shared
    static void shared(Tally tally, int a, int b) {
        tally.add(a);
        tally.add(b);
    }
    // ANCHOR_END: shared

    // ANCHOR: intrinsics
    static int bits(String text, int i) {
        return Integer.bitCount(text.charAt(i));
    }
    // ANCHOR_END: intrinsics

    public static void main(String[] args) {
        Passes box = new Passes();
        Tally tally = new Tally();
        int[] a = java.util.stream.IntStream.range(0, 40).toArray();
        long total = 0;
        for (int i = 0; i < 7000; i++) {
            total += mix(i, 1) + gap(i % 8, 4) + sum(a, 40) + deadline(i) + square(a, i % 40);
            total += box.resize() + repeat(box, 10) + alone(i, 2) + bits("siphon", i % 6);
            shared(tally, i, 1);
        }
        System.out.println(total + tally.count);
    }
}
