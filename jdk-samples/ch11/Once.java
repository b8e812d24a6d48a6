public class Once {
    public static void main(String[] args) {
        int seed = 1;
        for (int i = 0; i < 1_000_000; i++) seed = seed * 1103515245 + 12345;
        System.out.println(seed);
    }
}
