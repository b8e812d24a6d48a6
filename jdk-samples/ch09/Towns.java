// flags: -XX:+UseG1GC -XX:+UseStringDeduplication -Xmx32m --add-opens=java.base/java.lang=ALL-UNNAMED
import java.lang.reflect.Field;

/** Two equal strings, which the collector is left to find. */
public class Towns {
    static Object litter;

    public static void main(String[] args) throws ReflectiveOperationException {
        Field value = String.class.getDeclaredField("value");
        value.setAccessible(true);
        String a = "Ash".concat("ford"), b = "Ashf".concat("ord");
        System.out.println("one array: " + (value.get(a) == value.get(b)));
        while (value.get(a) != value.get(b)) litter = new byte[1000];
        System.out.println("one array: " + (value.get(a) == value.get(b)));
        System.out.println("one string: " + (a == b));
    }
}
