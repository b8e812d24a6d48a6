import java.lang.invoke.*;

public class Retarget {
    public static void main(String[] args) throws Throwable {
        CallSite site = new MutableCallSite(MethodHandles.constant(String.class, "tea"));
        MethodHandle order = site.dynamicInvoker();
        for (int cup = 1; cup <= 3; cup++) {
            System.out.println((String) order.invokeExact());
            if (cup == 2) site.setTarget(MethodHandles.constant(String.class, "coffee"));
        }
    }
}
