// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -Xlog:gc,gc+heap::none
// vm: siphon
// output: shape
/** Fills Eden twice, while one array stays alive. */
public class Eden {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        System.gc();
        byte[] kept = new byte[200 << 10];
        for (int i = 0; i < 17_000; i++) junk = new byte[1000];
        junk = kept;
    }
    // ANCHOR_END: main
}
