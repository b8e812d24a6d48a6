import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

/** Bootstrap methods for the class `Sites`, and a `main` that calls each of its methods twice. */
public class Driver {
    static int asked;

    private static void secret() {}

    public static CallSite count(MethodHandles.Lookup in, String name, MethodType type) {
        return new ConstantCallSite(MethodHandles.constant(int.class, ++asked));
    }

    public static CallSite echo(MethodHandles.Lookup in, String name, MethodType type, Object... constants) {
        return new ConstantCallSite(MethodHandles.constant(String.class, Arrays.deepToString(constants)).asType(type));
    }

    public static CallSite fail(MethodHandles.Lookup in, String name, MethodType type) throws Exception {
        System.out.println("  asked to " + name);
        if (name.equals("runOut")) throw new OutOfMemoryError();
        if (name.equals("throwUp")) throw new Exception();
        return name.equals("giveNull") ? null : new ConstantCallSite(MethodHandles.zero(long.class));
    }

    public static Object compute(MethodHandles.Lookup in, String name, Class<?> type, Object... constants) {
        System.out.println("  computing " + name);
        return switch (name) {
            case "nothing" -> null;
            case "yes" -> true;
            case "array" -> constants;
            default -> 7;
        };
    }

    public static void main(String[] args) throws Exception {
        Method[] methods = Class.forName("Sites").getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            for (int time = 0; time < 2; time++) {
                Object outcome;
                try {
                    outcome = method.invoke(null);
                } catch (InvocationTargetException e) {
                    outcome = e.getCause().getClass();
                }
                System.out.println(method.getName() + ": " + outcome);
            }
        }
    }
}
