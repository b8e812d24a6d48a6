// flags: -Xlog:class+unload::none
// output: shape
// keep: Plugin
// keep: dropped
import java.io.IOException;

/** A class goes only when its loader, its Class and its last instance have all gone. */
public class Unload extends ClassLoader {
    public static class Plugin {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        byte[] bytes = getSystemResourceAsStream("Unload$Plugin.class").readAllBytes();
        // ANCHOR: main
        Unload loader = new Unload();
        Class<?> type = loader.defineClass(null, bytes, 0, bytes.length);
        Object instance = type.getConstructor().newInstance();

        loader = null;
        collect("dropped the loader");
        type = null;
        collect("dropped the Class");
        instance = null;
        collect("dropped the instance");
        // ANCHOR_END: main
    }

    static void collect(String news) {
        System.out.println(news);
        System.gc();
    }
}
