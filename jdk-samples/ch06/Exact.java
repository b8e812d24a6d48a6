import java.lang.invoke.*;

public class Exact {
    public static void main(String[] args) throws Throwable {
        MethodType type = MethodType.methodType(int.class, int.class, int.class);
        MethodHandle max = MethodHandles.lookup().findStatic(Math.class, "max", type);

        System.out.println((int) max.invokeExact(3, 4));
        System.out.println((long) max.invoke(3, 4));
        try {
            System.out.println((long) max.invokeExact(3, 4));
        } catch (WrongMethodTypeException e) {
            System.out.println(e.getMessage());
        }
    }
}
