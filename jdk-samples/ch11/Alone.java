public class Alone {
    static int next(int seed) {
        Object lock = new Object();
        synchronized (lock) {
            return seed * 31 + 7;
        }
    }

    public static void main(String[] args) {
        int seed = 1;
        for (int i = 0; i < 20_000_000; i++) seed = next(seed);
        System.out.println(seed);
    }
}
