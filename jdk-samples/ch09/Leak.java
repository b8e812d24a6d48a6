// flags: -Xmx16m
import java.lang.ref.SoftReference;
import java.util.*;

/** Four caches, each offered 40 MB of pages in a heap of 16. */
public class Leak {
    static Map<Object, Object> cache;

    static void fill(String kind, Map<Object, Object> map) {
        cache = map;
        try {
            for (int i = 0; i < 4000; i++) {
                var page = new byte[10_000];
                if (kind.equals("weak keys")) cache.put(page, i);
                else cache.put(i, kind.equals("soft values") ? new SoftReference<>(page) : page);
            }
            System.out.println(kind + ": fine");
        } catch (OutOfMemoryError e) {
            cache.clear();
            System.out.println(kind + ": " + e);
        }
    }

    public static void main(String[] args) {
        fill("a plain map", new HashMap<>());
        fill("soft values", new HashMap<>());
        fill("weak keys", new WeakHashMap<>());
        fill("the latest 100", new LinkedHashMap<>() {
            protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
                return size() > 100;
            }
        });
    }
}
