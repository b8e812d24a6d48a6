public class Twins {
    public static class Cat {}

    static class Copier extends ClassLoader {
        Copier() { super("copier", null); }

        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Twins.class.getResourceAsStream("Twins$Cat.class").readAllBytes();
        Object cat = new Copier().define(bytes).getConstructor().newInstance();

        System.out.println(cat.getClass().getName());
        System.out.println(cat.getClass() == Cat.class);
        System.out.println(cat instanceof Cat);
        try {
            Cat mine = (Cat) cat;
        } catch (ClassCastException e) {
            System.out.println(e.getMessage().split(" \\(")[0]);
        }
    }
}
