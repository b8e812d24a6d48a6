import java.util.function.IntSupplier;

public class Same {
    static IntSupplier seven() { return () -> 7; }
    static IntSupplier alsoSeven() { return () -> 7; }
    static IntSupplier just(int n) { return () -> n; }
    static IntSupplier anonymous() {
        return new IntSupplier() { public int getAsInt() { return 7; } };
    }

    public static void main(String[] args) {
        System.out.println(seven() == seven());
        System.out.println(seven() == alsoSeven());
        System.out.println(just(7) == just(7));
        System.out.println(just(7).getClass() == just(8).getClass());
        System.out.println(anonymous() == anonymous());
    }
}
