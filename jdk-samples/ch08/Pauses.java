// flags: -Xms256m -Xmx256m
// args: 20000 20000
// javac: -XDstringConcat=inline
// output: shape
/** Times a full collection, given how many objects are alive and how many dead. */
public class Pauses {
    // ANCHOR: main
    record Node(Node next, long value) {}

    static Node kept, junk;

    static long pause(int living, int dead) {
        kept = null;
        System.gc();
        for (int i = 0; i < living; i++) {
            kept = new Node(kept, i);
            for (int j = 0; j < dead / living; j++) junk = new Node(null, j);
        }
        long start = System.nanoTime();
        System.gc();
        return System.nanoTime() - start;
    }
    // ANCHOR_END: main

    public static void main(String[] args) {
        int living = Integer.parseInt(args[0]), dead = Integer.parseInt(args[1]);
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 7; round++) best = Math.min(best, pause(living, dead));
        System.out.println(best / 1000 + " microseconds");
    }
}
