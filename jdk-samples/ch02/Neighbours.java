public class Neighbours {
    public static class Animal {
        String sound() { return "..."; }

        public String speak() { return sound(); }
    }

    public static class Cat extends Animal {
        @Override
        String sound() { return "meow"; }
    }

    static class Copier extends ClassLoader {
        Copier() { super(Neighbours.class.getClassLoader()); }

        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Cat.class.getResourceAsStream("Neighbours$Cat.class").readAllBytes();
        Animal twin = (Animal) new Copier().define(bytes).getConstructor().newInstance();
        System.out.println(new Cat().speak());
        System.out.println(twin.speak());
    }
}
