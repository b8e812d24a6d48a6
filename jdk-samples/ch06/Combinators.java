import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** Handles that are made of other handles, each called often enough to be given its own bytecode. */
public class Combinators {
    static boolean isEven(int n) { return n % 2 == 0; }
    static int half(int n) { return n / 2; }
    static int triple(int n) { return 3 * n + 1; }
    static long add(long sum, int n) { return sum + n; }
    static int recover(ArithmeticException e, int a) { return -a; }
    static int after(Throwable thrown, int result) { return result + 1000; }

    static MethodHandle find(String name) throws ReflectiveOperationException {
        for (var method : Combinators.class.getDeclaredMethods()) {
            if (method.getName().equals(name)) return lookup().unreflect(method);
        }
        throw new NoSuchMethodException(name);
    }

    static void total(String name, MethodHandle handle) throws Throwable {
        long sum = 0;
        for (int n = 0; n < 200; n++) sum += (long) handle.invoke(n);
        System.out.println(name + " " + handle.type() + " " + sum);
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle half = find("half"), triple = find("triple"), add = find("add");
        MethodHandle divide = lookup().findStatic(Math.class, "floorDiv", methodType(int.class, int.class, int.class));
        total("guard", guardWithTest(find("isEven"), half, triple));
        total("filter", filterReturnValue(filterArguments(half, 0, triple), triple));
        total("insert", insertArguments(add, 0, 1L << 33));
        total("permute", permuteArguments(add.asType(methodType(long.class, int.class, int.class)), methodType(long.class, int.class), 0, 0));
        total("fold", foldArguments(dropArguments(triple, 1, int.class), half));
        total("catch", catchException(insertArguments(divide, 0, 1000), ArithmeticException.class, find("recover")));
        total("finally", tryFinally(half, find("after")));
        total("loop", countedLoop(identity(int.class), null, dropArguments(add, 2, int.class)));
        total("switch", tableSwitch(half, triple, identity(int.class)));
        total("collect", arrayLength(int[].class).asCollector(int[].class, 1));
        total("invoker", exactInvoker(half.type()).bindTo(half));
        System.out.println((long) add.asSpreader(Object[].class, 2).invoke(new Object[] {1L, 2}));
        System.out.println(MethodHandleProxies.asInterfaceInstance(IntUnaryOperator.class, triple).applyAsInt(5));

        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(half, triple);
        total("valid", guarded);
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        total("invalid", guarded);
        CallSite site = new VolatileCallSite(half);
        site.setTarget(triple);
        total("volatile", site.dynamicInvoker());
    }
}
