// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -Xlog:gc::none
// vm: siphon
// output: shape
/** Each batch lives just long enough to be promoted. */
public class OldFull {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        System.gc();
        for (int round = 0; round < 4; round++) {
            byte[] batch = new byte[3_500 << 10];
            for (int i = 0; i < 48; i++) junk = new byte[100 << 10];
            junk = batch;
        }
    }
    // ANCHOR_END: main
}
