// ANCHOR: program
public class Quiet {
    public static void main(String[] args) {
        Object it;
        System.out.println("Child.class");      it = Child.class;
        System.out.println("new Child[9]");     it = new Child[9];
        System.out.println("instanceof Child"); it = it instanceof Child;
        System.out.println("Child.NUMBER");     it = Child.NUMBER;
        System.out.println("Child.TEXT");       it = Child.TEXT;
        System.out.println("Child.inherited");  it = Child.inherited;
        System.out.println("Child.BOXED");      it = Child.BOXED;
        System.out.println("new Child()");      it = new Child();
    }
}

class Parent {
    static int inherited = 1;
    static { System.out.println("  Parent.<clinit>"); }
}

class Child extends Parent {
    static final int NUMBER = 2;
    static final String TEXT = "three";
    static final Integer BOXED = 4;
    static { System.out.println("  Child.<clinit>"); }
}
// ANCHOR_END: program
