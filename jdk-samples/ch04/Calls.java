// javac: -XDstringConcat=inline
// ANCHOR: program
public class Calls {
    interface Named { String name(); }

    static class Animal implements Named {
        static String kingdom() { return "Animal.kingdom"; }
        public String name() { return "Animal.name"; }
        String meet(Animal other) { return "meet(Animal)"; }
        String meet(Dog other) { return "meet(Dog)"; }
    }

    static class Dog extends Animal {
        static String kingdom() { return "Dog.kingdom"; }
        public String name() { return "Dog.name"; }
        String formerly() { return super.name(); }
    }

    public static void main(String[] args) {
        Animal pet = new Dog();
        Out.println("virtual    " + pet.name());
        Out.println("interface  " + ((Named) pet).name());
        Out.println("special    " + ((Dog) pet).formerly());
        Out.println("static     " + pet.kingdom());
        Out.println("overloaded " + pet.meet(pet));
    }
}
// ANCHOR_END: program

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
