// Every access mode of VarHandle, on fields of several widths and on an array, and every fence.
import java.lang.invoke.*;
import java.util.*;

public class Modes {
    byte small;
    int medium;
    long large;
    double real;
    String text = "a";

    static void tryAll(VarHandle handle, List<Object> where, Object first, Object second) throws Throwable {
        List<Object> seen = new ArrayList<>();
        MethodHandle get = handle.toMethodHandle(VarHandle.AccessMode.GET);
        MethodHandle set = handle.toMethodHandle(VarHandle.AccessMode.SET);
        for (VarHandle.AccessMode mode : VarHandle.AccessMode.values()) {
            if (!handle.isAccessModeSupported(mode)) continue;
            call(set, where, first);
            MethodHandle access = handle.toMethodHandle(mode);
            Object result;
            do {
                result = switch (access.type().parameterCount() - where.size()) {
                    case 0 -> call(access, where);
                    case 1 -> call(access, where, second);
                    default -> call(access, where, first, second);
                };
            } while (Boolean.FALSE.equals(result)); // a weak compare-and-set may fail for no reason
            seen.add(result + ">" + call(get, where));
        }
        System.out.println(handle.varType().getSimpleName() + " " + seen);
    }

    static Object call(MethodHandle handle, List<Object> where, Object... values) throws Throwable {
        List<Object> arguments = new ArrayList<>(where);
        arguments.addAll(List.of(values));
        return handle.invokeWithArguments(arguments);
    }

    static void tryField(String name, Object first, Object second) throws Throwable {
        VarHandle handle = MethodHandles.lookup().unreflectVarHandle(Modes.class.getDeclaredField(name));
        tryAll(handle, List.of(new Modes()), first, second);
    }

    public static void main(String[] args) throws Throwable {
        tryField("small", (byte) 12, (byte) -6);
        tryField("medium", 12, -6);
        tryField("large", 12L << 40, 10L << 40);
        tryField("real", 1.5, 2.25);
        tryField("text", "a", "b");
        tryAll(MethodHandles.arrayElementVarHandle(char[].class), List.of(new char[3], 1), '1', 'A');
        VarHandle.acquireFence();
        VarHandle.releaseFence();
        VarHandle.loadLoadFence();
        VarHandle.storeStoreFence();
        VarHandle.fullFence();
    }
}
