// flags: -Xmx16m
public class Churn {
    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) {
            int[] scratch = new int[2_500];
            scratch[i % scratch.length] = i;
            total += scratch[i % scratch.length] + scratch[(i + 1) % scratch.length];
        }
        System.out.println(total);
    }
}
