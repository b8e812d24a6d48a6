// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -XX:PretenureSizeThreshold=1m -Xlog:gc,gc+heap::none
// vm: siphon
// output: shape
// keep: Tenured
// keep: Pause
/** The old generation grows between two collections. */
public class Pretenure {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        System.gc();
        for (int i = 0; i < 3; i++) junk = new byte[2 << 20];
        System.gc();
    }
    // ANCHOR_END: main
}
