// recompile: FinalParent.v2
public class FinalParent {
    public static void main(String[] args) {
        try {
            new Cat();
        } catch (LinkageError e) {
            System.out.println(e);
        }
    }
}

class Animal {}

class Cat extends Animal {}
