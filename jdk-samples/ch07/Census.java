// flags: -Xmx24m -XX:+PrintStringTableStatistics
// vm: siphon
// output: shape
public class Census {
    public static void main(String[] args) {
        for (int number = 0; number < 300_000; number++) Integer.toString(number).intern();
        System.gc();
    }
}
