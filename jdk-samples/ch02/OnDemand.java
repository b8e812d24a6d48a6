// flags: -Xlog:class+load
// keep: OnDemand
// output: shape
public class OnDemand {
    static class Animal {}
    static class Cat extends Animal {}
    static class Dog extends Animal {}

    public static void main(String[] args) {
        System.out.println("OnDemand begins");
        new Cat();
        if (args.length > 0) new Dog();
        System.out.println("OnDemand ends");
    }
}
