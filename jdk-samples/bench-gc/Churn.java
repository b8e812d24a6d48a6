// javac: --release 8
/** Short-lived objects: nearly nothing survives. An argument multiplies the work. */
public class Churn {
    static final class Order {
        final long id;
        final String[] lines;
        final int[] prices;

        Order(long id, String[] lines, int[] prices) {
            this.id = id;
            this.lines = lines;
            this.prices = prices;
        }
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Order[] recent = new Order[256 * scale];
        long sum = 0;
        for (int i = 0; i < 4_000_000 * scale; i++) {
            Order order = new Order(i, new String[i % 8], new int[8 + i % 32]);
            recent[i % recent.length] = order;
            sum += order.prices.length + order.lines.length;
        }
        System.out.println(sum);
    }
}
