// output: none
import java.lang.invoke.*;

// ANCHOR: duck
public class Duck {
    static CallSite bootstrap(MethodHandles.Lookup caller, String name, MethodType type)
            throws ReflectiveOperationException {
        System.out.printf("%s wants %s%s%n", caller.lookupClass().getName(), name, type);
        MethodType sends = MethodType.methodType(Object.class, String.class, Object.class);
        MethodHandle send = MethodHandles.lookup().findStatic(Duck.class, "send", sends);
        return new ConstantCallSite(send.bindTo(name).asType(type));
    }

    static Object send(String name, Object receiver) throws ReflectiveOperationException {
        return receiver.getClass().getMethod(name).invoke(receiver);
    }
}
// ANCHOR_END: duck
