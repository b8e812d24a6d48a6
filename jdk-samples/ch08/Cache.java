// flags: -Xmx32m
// javac: -XDstringConcat=inline
import java.lang.ref.SoftReference;
import java.util.*;
import java.util.function.UnaryOperator;

/** A soft cache gives way before the heap is full, and a strong one does not. */
public class Cache {
    // ANCHOR: main
    static String fill(UnaryOperator<Object> wrap) {
        List<Object> cache = new ArrayList<>();
        try {
            while (cache.size() < 100) cache.add(wrap.apply(new byte[1 << 20]));
            return "100 MB went through";
        } catch (OutOfMemoryError e) {
            return e.getMessage();
        }
    }

    public static void main(String[] args) {
        var page = new SoftReference<>(new byte[1 << 20]);
        System.gc();
        System.out.println("kept while there is room: " + (page.get() != null));
        System.out.println("soft: " + fill(SoftReference::new));
        System.out.println("strong: " + fill(it -> it));
        System.out.println("kept when there was none: " + (page.get() != null));
    }
    // ANCHOR_END: main
}
