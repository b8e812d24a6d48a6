// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -XX:MaxTenuringThreshold=3 -Xlog:gc+heap,gc+age=trace::none
// vm: siphon
// output: shape
// keep: Tenured
// keep: - age
/** One array grows older with each young collection, until it is promoted. */
public class Ageing {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        System.gc();
        byte[] kept = new byte[200 << 10];
        for (int i = 0; i < 34_000; i++) junk = new byte[1000];
        junk = kept;
    }
    // ANCHOR_END: main
}
