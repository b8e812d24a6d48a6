// flags: -XX:+UseG1GC -Xmx32m -XX:InitiatingHeapOccupancyPercent=0 -XX:-G1UseAdaptiveIHOP -XX:MaxTenuringThreshold=1
import java.io.IOException;
import java.lang.ref.WeakReference;

/** Lets go of a class loader, and makes garbage until it has gone. Nobody calls System.gc. */
public class Retired {
    static class Plugin {}

    static class Loader extends ClassLoader {
        Loader(byte[] bytes) {
            defineClass("Retired$Plugin", bytes, 0, bytes.length);
        }
    }

    static Object litter;

    public static void main(String[] args) throws IOException {
        byte[] bytes = Retired.class.getResourceAsStream("Retired$Plugin.class").readAllBytes();
        var loader = new WeakReference<>(new Loader(bytes));
        while (!loader.refersTo(null)) litter = new byte[1000];
        System.out.println("the loader has gone: " + loader.refersTo(null));
    }
}
