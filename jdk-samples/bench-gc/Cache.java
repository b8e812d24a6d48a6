// javac: --release 8
import java.util.*;

/** A cache whose entries live long enough to be promoted, and then die. An argument multiplies it. */
public class Cache {
    public static void main(String[] args) {
        int size = 100_000 * (args.length > 0 ? Integer.parseInt(args[0]) : 1);
        Map<Integer, byte[]> cache = new LinkedHashMap<Integer, byte[]>(16, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, byte[]> eldest) {
                return size() > size;
            }
        };
        SplittableRandom random = new SplittableRandom(1);
        long hits = 0;
        for (int i = 0; i < 20 * size; i++) {
            Integer key = random.nextInt(4 * size);
            if (cache.get(key) != null) hits++;
            else cache.put(key, new byte[64 + key % 512]);
        }
        System.out.println(hits);
    }
}
