// flags: -XX:+UseSerialGC -Xmx64m
/** What a million numbers weigh, once a full collection has taken the garbage away. */
public class Boxes {
    static Object kept;

    static long live() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    public static void main(String[] args) {
        long empty = live();
        kept = new int[1_000_000];
        long plain = live() - empty;

        var boxes = new Integer[1_000_000];
        kept = boxes;
        for (int i = 0; i < boxes.length; i++) boxes[i] = i;
        long boxed = live() - empty;
        System.out.println("int[]     " + Math.round(plain / 4e6) * 4 + " bytes each");
        System.out.println("Integer[] " + Math.round(boxed / 4e6) * 4 + " bytes each");
    }
}
