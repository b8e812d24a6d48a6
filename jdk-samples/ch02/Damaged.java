import java.util.Arrays;

public class Damaged extends ClassLoader {
    static class Cat {}

    static void attempt(String name, byte[] bytes) {
        try {
            new Damaged().defineClass(name, bytes, 0, bytes.length);
            System.out.println("defined");
        } catch (LinkageError | SecurityException e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    static byte[] with(byte[] bytes, int at, int value) {
        bytes = bytes.clone();
        bytes[at] = (byte) value;
        return bytes;
    }

    public static void main(String[] args) throws Exception {
        byte[] cat = Damaged.class.getResourceAsStream("Damaged$Cat.class").readAllBytes();
        attempt("Damaged$Cat", cat);
        attempt("Damaged$Cat", with(cat, 0, 0xDE));     // the magic number
        attempt("Damaged$Cat", Arrays.copyOf(cat, 99)); // cut short
        attempt("Damaged$Cat", with(cat, 7, 200));      // from Java 156
        attempt("Dog", cat);
        attempt("java.lang.Cat", cat);
    }
}
