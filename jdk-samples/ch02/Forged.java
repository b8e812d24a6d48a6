import static java.nio.charset.StandardCharsets.ISO_8859_1;

public class Forged extends ClassLoader {
    public static class Forger {
        public static String pick(String text, int number) { return text; }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Forged.class.getResourceAsStream("Forged$Forger.class").readAllBytes();
        int at = new String(bytes, ISO_8859_1).indexOf("\u002a\u00b0"); // aload_0, areturn
        bytes[at] = 0x1b;                                               // iload_1

        Class<?> forger = new Forged().defineClass(null, bytes, 0, bytes.length);
        System.out.println("loaded " + forger.getName());
        try {
            forger.getMethod("pick", String.class, int.class).invoke(null, "harmless", 0xDEAD);
        } catch (VerifyError e) {
            e.getMessage().lines().limit(4).forEach(System.out::println);
        }
    }
}
