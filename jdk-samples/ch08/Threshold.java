// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -Xlog:gc+age=trace::none
// vm: siphon
// output: shape
// keep: Desired
// keep: - age
/** No one age fills half of the survivor space, but three of them together do. */
public class Threshold {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        System.gc();
        byte[][] kept = new byte[4][];
        for (int round = 0; round < 4; round++) {
            kept[round] = new byte[200 << 10];
            for (int i = 0; i < 8_500; i++) junk = new byte[1000];
        }
    }
    // ANCHOR_END: main
}
