// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -Xlog:gc+heap::none
// vm: siphon
// output: shape
// keep: GC(1)
/** Three megabytes survive, and the survivor space holds one. */
public class Overflow {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        System.gc();
        byte[][] kept = new byte[3_000][1000];
        for (int i = 0; i < 60; i++) junk = new byte[100 << 10];
        junk = kept;
    }
    // ANCHOR_END: main
}
