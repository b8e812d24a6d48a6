// Streams and lambdas: filtering, flattening and grouping a list of orders.
import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.stream.*;

public class Streams {
    static final int ROUNDS = 80 * Integer.getInteger("scale", 1);

    record Line(int product, int quantity) {}

    record Order(int customer, List<Line> lines) {
        int size() {
            return lines.stream().mapToInt(Line::quantity).sum();
        }
    }

    public static void main(String[] args) {
        var random = new Random(8);
        List<Order> orders = IntStream.range(0, 2000)
                .mapToObj(i -> new Order(random.nextInt(150), Stream
                        .generate(() -> new Line(random.nextInt(60), 1 + random.nextInt(9)))
                        .limit(1 + i % 5)
                        .toList()))
                .toList();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int least = round % 12;
            Map<Integer, Integer> sold = orders.stream()
                    .filter(order -> order.size() > least)
                    .flatMap(order -> order.lines().stream())
                    .collect(groupingBy(Line::product, summingInt(Line::quantity)));
            String regulars = orders.stream()
                    .map(Order::customer)
                    .filter(customer -> customer % 12 == least)
                    .distinct()
                    .sorted()
                    .map(String::valueOf)
                    .collect(joining(","));
            long squares = LongStream.range(0, 5000).map(n -> n * n + least).reduce(0, Long::sum);
            checksum = 31 * checksum + sold.hashCode() + regulars.hashCode() + squares;
        }
        System.out.println(checksum);
    }
}
