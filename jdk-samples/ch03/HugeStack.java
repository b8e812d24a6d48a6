// keep: OutOfMemoryError
public class HugeStack {
    public static void main(String[] args) {
        try {
            new Thread(null, null, "greedy", 1L << 50).start();
        } catch (OutOfMemoryError error) {
            System.out.println(error);
        }
    }
}
