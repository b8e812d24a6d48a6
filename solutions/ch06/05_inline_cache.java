import java.lang.invoke.*;

/** A site of type (Object)Object, which calls the receiver's public method of a given name. */
class Cache extends MutableCallSite {
    static final MethodHandle MISS, IS_CLASS;
    static {
        try {
            MethodHandles.Lookup here = MethodHandles.lookup();
            MISS = here.findVirtual(Cache.class, "miss", MethodType.genericMethodType(1));
            IS_CLASS = here.findStatic(Cache.class, "isClass",
                    MethodType.methodType(boolean.class, Class.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    final String name;
    int misses;

    Cache(String name) {
        super(MethodType.genericMethodType(1));
        this.name = name;
        setTarget(MISS.bindTo(this));
    }

    static boolean isClass(Class<?> expected, Object receiver) {
        return receiver.getClass() == expected;
    }

    Object miss(Object receiver) throws Throwable {
        misses++;
        Class<?> seen = receiver.getClass();
        MethodHandle found = MethodHandles.publicLookup().unreflect(seen.getMethod(name)).asType(type());
        // SOLUTION
        setTarget(MethodHandles.guardWithTest(IS_CLASS.bindTo(seen), found, getTarget()));
        // END
        return found.invokeExact(receiver);
    }
}
