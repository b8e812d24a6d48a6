// javac: -XDstringConcat=inline
// hide: Plugin
import java.io.FileInputStream;
import java.util.Arrays;

/** What the VM does with the bytes that a loader hands it. */
public class DefineClasses {
    static class Loader extends ClassLoader {
        Class<?> define(String name, byte[] bytes) {
            try {
                return defineClass(name, bytes, 0, bytes.length);
            } catch (LinkageError | SecurityException e) {
                String message = e.getClass() == LinkageError.class ? ": " + e.getMessage() : "";
                System.out.println(e.getClass().getName() + message.replace(id(), ""));
                return null;
            }
        }
        String id() { return " @" + Integer.toHexString(System.identityHashCode(this)); }
        Class<?> loaded(String name) { return findLoadedClass(name); }
        void sign(Class<?> c, Object... signers) { setSigners(c, signers); }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = new FileInputStream("hidden/Plugin.class").readAllBytes();
        Loader one = new Loader(), two = new Loader();
        System.out.println(one.loaded("Plugin"));
        Class<?> first = one.define("Plugin", bytes), second = two.define(null, bytes);
        System.out.println(first + " " + (first == second) + " " + (one.loaded("Plugin") == first));
        System.out.println(first.getModule() == one.getUnnamedModule());
        System.out.println(Class.forName("Plugin", false, one) == first);
        Class.forName("Plugin", true, one);
        Class.forName("[LPlugin;", true, two); // an array's element is not initialised

        one.sign(first, "a signer");
        first.getSigners()[0] = "a forger";
        System.out.println(Arrays.toString(first.getSigners()));

        one.define("Plugin", bytes);
        one.define("Other", bytes);
        one.define("java.lang.Plugin", bytes);
        one.define("Short", Arrays.copyOf(bytes, 40));
        one.define("Empty", new byte[0]);
        bytes[7] = 127;
        one.define("Future", bytes);
    }
}

class Plugin {
    static { System.out.println("initialised"); }
}
