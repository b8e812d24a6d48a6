// flags: -Xint
// output: shape
public class Depth {
    static int depth;

    static void thin() { depth++; thin(); }
    static void wide(long a, long b, long c, long d) { depth++; wide(a, b, c, d); }

    static void dive(String name, long stackSize, Runnable recursion) throws Exception {
        Thread thread = new Thread(null, () -> {
            depth = 0;
            try {
                recursion.run();
            } catch (StackOverflowError error) {
                System.out.println(name + ", " + (stackSize >> 20) + " MiB: " + depth + " frames");
            }
        }, name, stackSize);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        dive("thin", 1 << 20, Depth::thin);
        dive("thin", 2 << 20, Depth::thin);
        dive("wide", 2 << 20, () -> wide(1, 2, 3, 4));
    }
}
