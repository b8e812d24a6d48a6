/** Short-lived objects: nearly nothing survives. An argument multiplies the work. */
public class Churn {
    record Order(long id, String[] lines, int[] prices) {}

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        var recent = new Order[256 * scale];
        long sum = 0;
        for (int i = 0; i < 4_000_000 * scale; i++) {
            var order = new Order(i, new String[i % 8], new int[8 + i % 32]);
            recent[i % recent.length] = order;
            sum += order.prices().length + order.lines().length;
        }
        System.out.println(sum);
    }
}
