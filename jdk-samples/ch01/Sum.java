// javac: -g
public class Sum {
    // ANCHOR: sum
    static int sum(int n) {
        int total = 0;
        while (n > 0) total += n--;
        return total;
    }
    // ANCHOR_END: sum

    public static void main(String[] args) {
        System.out.println(sum(100));
    }
}
