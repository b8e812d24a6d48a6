// jdk: 22
// output: none
import static java.lang.foreign.MemoryLayout.*;
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.*;

/** Calls C through the foreign linker, and is called back, with arguments of every shape. */
public class Shapes {
    static final Linker LINKER = Linker.nativeLinker();
    static final Arena ARENA = Arena.ofAuto();
    static final List<Thread> visitors = new ArrayList<>();

    static MethodHandle find(String name, FunctionDescriptor type, Linker.Option... options) {
        SymbolLookup lookup = SymbolLookup.loaderLookup().or(LINKER.defaultLookup());
        return LINKER.downcallHandle(lookup.find(name).orElseThrow(), type, options);
    }

    static String show(Object value) {
        if (value instanceof MemorySegment it) return Arrays.toString(it.toArray(JAVA_INT));
        return value.toString();
    }

    /** Prints its arguments and returns the last, having made every object move. */
    static Object echo(Object[] arguments) {
        System.gc();
        System.out.println("  Java got " + Arrays.stream(arguments).map(Shapes::show).toList());
        return arguments[arguments.length - 1];
    }

    static void relay(String name, FunctionDescriptor type, Object... arguments) throws Throwable {
        MethodType generic = MethodType.methodType(Object.class, Object[].class);
        MethodHandle echo = MethodHandles.lookup().findStatic(Shapes.class, "echo", generic);
        echo = echo.asCollector(Object[].class, arguments.length).asType(type.toMethodType());
        List<Object> all = new ArrayList<>(List.of(arguments));
        all.addFirst(LINKER.upcallStub(echo, type, ARENA));
        if (type.returnLayout().get() instanceof GroupLayout) all.addFirst(ARENA);
        MethodHandle relay = find("relay_" + name, type.insertArgumentLayouts(0, ADDRESS));
        System.out.println(name + " came back as " + show(relay.invokeWithArguments(all)));
    }

    static MemorySegment filled(MemoryLayout layout) {
        MemorySegment struct = ARENA.allocate(layout);
        for (int i = 0; i < layout.byteSize() / 4; i++) struct.setAtIndex(JAVA_INT, i, -7 * (i + 1));
        return struct;
    }

    static void relayStruct(String name, MemoryLayout... fields) throws Throwable {
        MemoryLayout layout = structLayout(fields);
        relay(name, FunctionDescriptor.of(layout, layout), filled(layout));
    }

    static void visit() {
        visitors.add(Thread.currentThread());
    }

    public static void main(String[] args) throws Throwable {
        System.loadLibrary("Shapes");
        relay("char", FunctionDescriptor.of(JAVA_BYTE, JAVA_BYTE), (byte) -3);
        relay("short", FunctionDescriptor.of(JAVA_SHORT, JAVA_SHORT), (short) -300);
        relay("bool", FunctionDescriptor.of(JAVA_BOOLEAN, JAVA_BOOLEAN), true);
        relay("float", FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT), 1.5f);
        relayStruct("Longs", JAVA_LONG, JAVA_LONG);
        relayStruct("Doubles", JAVA_DOUBLE, JAVA_DOUBLE);
        relayStruct("Mixed", JAVA_DOUBLE, JAVA_LONG);
        relayStruct("Packed", JAVA_INT, JAVA_FLOAT, JAVA_DOUBLE);
        relayStruct("Large", sequenceLayout(5, JAVA_LONG));

        MemoryLayout l = JAVA_LONG, d = JAVA_DOUBLE, pair = structLayout(l, l);
        relay("many", FunctionDescriptor.of(d, l, l, l, l, pair, l, l, d, d, d, d, d, d, d, d, JAVA_FLOAT),
                1L, 2L, 3L, 4L, filled(pair), 5L, 6L, .1, .2, .3, .4, .5, .6, .7, .8, 9f);

        MemorySegment text = ARENA.allocate(64);
        var printf = FunctionDescriptor.of(JAVA_INT, ADDRESS, l, ADDRESS, JAVA_INT, d);
        find("snprintf", printf, Linker.Option.firstVariadicArg(3))
                .invoke(text, 64L, ARENA.allocateFrom("%d and %.2f"), -4, 2.5);
        System.out.println(text.getString(0));

        MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        var capture = Linker.Option.captureCallState("errno");
        Object result = find("fail", FunctionDescriptor.of(JAVA_INT, JAVA_INT), capture).invoke(state, 33);
        System.out.println(result + " with errno " + show(state));

        int[] numbers = {1, 2, 3, 4, 5};
        find("reverse", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT), Linker.Option.critical(true))
                .invoke(MemorySegment.ofArray(numbers).asSlice(4), 4);
        System.out.println(Arrays.toString(numbers));

        try (Arena brief = Arena.ofConfined()) {
            var visit = MethodHandles.lookup().findStatic(Shapes.class, "visit", MethodType.methodType(void.class));
            find("on_a_new_thread", FunctionDescriptor.ofVoid(ADDRESS))
                    .invoke(LINKER.upcallStub(visit, FunctionDescriptor.ofVoid(), brief));
        }
        Thread visitor = visitors.getFirst();
        System.out.println("one thread: " + (visitor == visitors.getLast()));
        System.out.println("daemon: " + visitor.isDaemon() + ", alive: " + visitor.isAlive());
    }
}
