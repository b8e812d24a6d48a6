// flags: -esa
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;

/** Every kind of direct handle, and every way in which a lookup can fail. */
public class EveryHandle {
    interface Named {
        default String name() { return "named"; }
        static String maker() { return "maker"; }
        private String secret() { return "secret"; }
    }

    static abstract class Base implements Named {
        static long total = 1L << 40;
        final double fixed = Math.sqrt(4);
        byte small = -3;
        String speak() { return "base"; }
        abstract int legs();
        final String kind() { return "animal"; }
    }

    static class Cat extends Base {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
        String speak() { return "meow"; }
        int legs() { return 4; }
        public String name() { return "cat"; }
        public String toString() { return "a cat"; }
    }

    static class Lazy {
        static { System.out.println("initialising Lazy"); }
        static char letter() { return 'z'; }
    }

    interface Attempt { Object run() throws Throwable; }

    static void show(Attempt attempt) {
        try {
            System.out.println(attempt.run());
        } catch (Throwable e) {
            Throwable cause = e.getCause();
            System.out.println(e.getClass().getName() + (cause == null ? "" : " from " + cause.getClass().getName()));
        }
    }

    static String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l) {
        return "" + z + b + c + s + i + j + f + d + l;
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup in = MethodHandles.lookup();
        MethodType text = methodType(String.class);
        Cat cat = (Cat) in.findConstructor(Cat.class, methodType(void.class)).invokeExact();

        show(() -> in.findVirtual(Base.class, "speak", text).invoke(cat));
        show(() -> in.findVirtual(Base.class, "legs", methodType(int.class)).invoke(cat));
        show(() -> in.findVirtual(Cat.class, "kind", text).invoke(cat));
        show(() -> in.findVirtual(Named.class, "name", text).invoke(cat));
        show(() -> in.findVirtual(Base.class, "name", text).invoke(cat));
        show(() -> in.findVirtual(Named.class, "toString", text).invoke(cat));
        show(() -> in.findVirtual(Named.class, "secret", text).invoke(cat));
        show(() -> in.findStatic(Named.class, "maker", text).invoke());
        show(() -> Cat.LOOKUP.findSpecial(Base.class, "speak", text, Cat.class).invoke(cat));
        show(() -> Cat.LOOKUP.findSpecial(Base.class, "name", text, Cat.class).invoke(cat));
        show(() -> in.revealDirect(in.findVirtual(Base.class, "name", text)));
        show(() -> in.revealDirect(in.findVirtual(Cat.class, "kind", text)));
        show(() -> in.revealDirect(in.unreflect(Named.class.getMethod("name"))));

        in.findSetter(Cat.class, "small", byte.class).invokeExact(cat, (byte) -7);
        in.findStaticSetter(Base.class, "total", long.class).invoke(5);
        show(() -> in.findGetter(Cat.class, "small", byte.class).invoke(cat));
        show(() -> in.findStaticGetter(Cat.class, "total", long.class).invoke());
        show(() -> in.unreflectGetter(Base.class.getDeclaredField("fixed")).invoke(cat));
        show(() -> in.unreflectConstructor(StringBuilder.class.getConstructor(String.class)).invoke("built"));

        MethodHandle letter = in.findStatic(Lazy.class, "letter", methodType(char.class));
        System.out.println("found");
        show(() -> (char) letter.invokeExact());
        MethodHandle mix = in.findStatic(EveryHandle.class, "mix",
                MethodType.fromMethodDescriptorString("(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;", null));
        show(() -> (String) mix.invokeExact(true, (byte) -1, 'c', (short) -2, 3, 4L << 33, 5f, 6d, (Object) cat));
        show(() -> mix.invokeWithArguments(false, (byte) 1, 'd', (byte) 2, 'e', 4, 5, 6, null));
        show(() -> in.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, "b"));
        show(() -> in.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("EveryHandle"));
        show(() -> in.findVirtual(MethodHandle.class, "invokeExact", methodType(char.class)).invoke(letter));

        show(() -> in.findVirtual(Cat.class, "bark", text));
        show(() -> in.findStatic(Cat.class, "speak", text));
        show(() -> in.findVirtual(Named.class, "maker", text));
        show(() -> in.findConstructor(Cat.class, methodType(void.class, int.class)));
        show(() -> in.findGetter(Cat.class, "small", int.class));
        show(() -> in.findStaticGetter(Cat.class, "small", byte.class));
        show(() -> in.findSetter(Base.class, "fixed", double.class));
        show(() -> in.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        show(() -> MethodHandles.publicLookup().findVirtual(Cat.class, "speak", text));
        show(() -> Cat.LOOKUP.findSpecial(Base.class, "legs", methodType(int.class), Cat.class));
        show(() -> in.findConstructor(Base.class, methodType(void.class)).invoke());
        show(() -> in.findVirtual(Base.class, "speak", text).invoke(null));
        show(() -> in.findVirtual(Base.class, "kind", text).invoke(null));
        show(() -> in.findVirtual(Named.class, "name", text).invoke(null));
        show(() -> in.findVirtual(Named.class, "name", text).invoke("no cat"));
        show(() -> (int) ((MethodHandle) null).invokeExact());
        show(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(letter, (Object) new Object[0]));
    }
}
