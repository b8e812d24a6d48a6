// output: none
// javac: -XDstringConcat=inline
/** With Crossing.c, times some ways of crossing between Java and C. */
public class Crossing {
    static final int ROUNDS = 5;
    int field;

    static void java() {}
    static native void empty();
    native void readField(int times);
    static native void callJava(int times);
    static native void copy(byte[] array, int times);
    static native void inPlace(byte[] array, int times);

    static void run(int way, int times, byte[] array) {
        switch (way) {
            case 0 -> { for (int i = 0; i < times; i++) empty(); }
            case 1 -> new Crossing().readField(times);
            case 2 -> callJava(times);
            case 3 -> copy(array, times);
            default -> inPlace(array, times);
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("Crossing");
        String[] ways = {"Java calls C", "C reads a field", "C calls Java", "C copies 1 MB in and out",
            "C borrows 1 MB"};
        byte[] array = new byte[1 << 20];
        for (int way = 0; way < ways.length; way++) {
            int times = way == 3 ? 20 : 100_000;
            long best = Long.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                long start = System.nanoTime();
                run(way, times, array);
                best = Math.min(best, System.nanoTime() - start);
            }
            System.out.println(ways[way] + ": " + best / times + " ns");
        }
    }
}
