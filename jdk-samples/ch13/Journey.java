import java.util.function.IntUnaryOperator;

public class Journey {
    public static void main(String[] args) {
        IntUnaryOperator square = n -> n * n;
        long total = 0;
        for (int round = 0; round < 40; round++) {
            int[] scratch = new int[100_000];
            scratch[round] = square.applyAsInt(round);
            total += scratch[round];
        }
        System.out.println(total);
    }
}
