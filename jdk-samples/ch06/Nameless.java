import java.lang.reflect.Field;
import java.util.function.IntSupplier;

public class Nameless {
    public static void main(String[] args) {
        int base = args.length + 40;
        IntSupplier answer = () -> base + 2;
        Class<?> made = answer.getClass();

        System.out.println("hidden: " + made.isHidden());
        System.out.println("nest host: " + made.getNestHost().getName());
        for (Field field : made.getDeclaredFields()) {
            System.out.println("field: " + field.getType() + " " + field.getName());
        }
        try {
            Class.forName(made.getName());
        } catch (ClassNotFoundException e) {
            System.out.println("its own name does not find it");
        }
    }
}
