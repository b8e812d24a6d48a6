// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -Xlog:gc::none
// javac: -XDstringConcat=inline
// vm: siphon
// output: shape
/** Five megabytes survive without warning, when the old generation is clogged with the dead. */
public class Stuck {
    // ANCHOR: main
    static Object junk;

    public static void main(String[] args) {
        junk = new byte[7_000][1000];
        System.gc();
        int[][] kept = new int[5_000][250];
        for (int i = 0; i < kept.length; i++) kept[i][249] = i;
        for (int i = 0; i < 40; i++) junk = new byte[100 << 10];

        int intact = 0;
        for (int i = 0; i < kept.length; i++) if (kept[i][249] == i) intact++;
        System.out.println(intact + " arrays are intact");
    }
    // ANCHOR_END: main
}
