import java.lang.invoke.*;

public class Key {
    static class Vault {
        private static String secret() { return "xyzzy"; }
    }

    public static void main(String[] args) throws Throwable {
        MethodType type = MethodType.methodType(String.class);
        MethodHandle key = MethodHandles.lookup().findStatic(Vault.class, "secret", type);
        Stranger.tryToFind(type);
        Stranger.use(key);
    }
}

class Stranger {
    static void tryToFind(MethodType type) throws NoSuchMethodException {
        try {
            MethodHandles.lookup().findStatic(Key.Vault.class, "secret", type);
        } catch (IllegalAccessException e) {
            System.out.println("may not look it up");
        }
    }

    static void use(MethodHandle key) throws Throwable {
        System.out.println("may call it: " + (String) key.invokeExact());
    }
}
