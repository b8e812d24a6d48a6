// flags: -XX:StringTableSize=100003 -XX:+PrintStringTableStatistics
// vm: siphon
// keep: Number of buckets
/** Does nothing, with a table whose size was chosen as the old guides advise. */
public class Prime {
    public static void main(String[] args) {}
}
