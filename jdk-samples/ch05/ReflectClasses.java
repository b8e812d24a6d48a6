// javac: -XDstringConcat=inline
// flags: -Djava.vm.specification.name=Another
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.*;

/** What a Class knows of itself and of the classes around it. */
public class ReflectClasses {
    private static final class Hidden implements Serializable, Cloneable {}
    protected interface Shape<T extends Comparable<T>> {}
    sealed interface Answer permits Yes, No {}
    record Yes(int count, List<String> reasons) implements Answer {}
    enum No implements Answer { NEVER {} }

    static final Object IN_INITIALISER = new Object() {};

    static String names(Class<?>[] classes) {
        if (classes == null) return "null";
        TreeSet<String> names = new TreeSet<>();
        for (Class<?> each : classes) names.add(each.getName());
        return names.toString();
    }

    static void show(Class<?> c) {
        System.out.println(c.getName() + " '" + c.getSimpleName() + "' " + c.getCanonicalName());
        System.out.println("  " + Modifier.toString(c.getModifiers()) + " " + c.getModifiers()
            + " extends " + c.getSuperclass() + " implements " + names(c.getInterfaces()));
        System.out.println("  declared in " + c.getDeclaringClass() + ", enclosed by "
            + c.getEnclosingClass() + " and " + c.getEnclosingMethod());
        System.out.println("  nest of " + c.getNestHost() + ", permits "
            + names(c.getPermittedSubclasses()) + ", record " + c.isRecord() + " "
            + Arrays.toString(c.getRecordComponents()) + ", signers " + c.getSigners());
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> c : new Class<?>[] {ReflectClasses.class, Hidden.class, Hidden[][].class,
                Shape.class, Answer.class, Yes.class, No.class, No.NEVER.getClass(), Local.class,
                IN_INITIALISER.getClass(), int.class, void.class, long[].class}) {
            show(c);
        }
        System.out.println(names(ReflectClasses.class.getDeclaredClasses()));
        System.out.println(names(Local.class.getNestMembers()));
        System.out.println(Yes.class.getRecordComponents()[1].getGenericSignature()
            == "Ljava/util/List<Ljava/lang/String;>;");
        System.out.println(Yes.class.getRecordComponents()[0].getAccessor());
        System.out.println(Shape.class.getTypeParameters()[0].getName());
        System.out.println(String.class.getProtectionDomain().getCodeSource());
        System.out.println(Local[].class.getProtectionDomain() == Local.class.getProtectionDomain());
        System.out.println(System.getProperty("java.vm.specification.name"));
        System.out.println(String.class.getPackage() + " of " + String.class.getModule());

        for (String name : new String[] {"[I", "[[Ljava.lang.String;", "java.util.Map$Entry", "int",
                "[V", "[Lno.Such;", "no.Such", "java/lang/String", "", "Ljava.lang.String;"}) {
            for (ClassLoader loader : new ClassLoader[] {null, ReflectClasses.class.getClassLoader()}) {
                try {
                    System.out.println(Class.forName(name, false, loader));
                } catch (ClassNotFoundException e) {
                    System.out.println(e);
                }
            }
        }
    }
}
