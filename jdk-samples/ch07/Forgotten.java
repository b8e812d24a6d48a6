import java.lang.ref.WeakReference;

public class Forgotten {
    static WeakReference<String> made() {
        return new WeakReference<>("cor".concat("tado").intern());
    }

    static WeakReference<String> written() {
        return new WeakReference<>("macchiato");
    }

    public static void main(String[] args) {
        WeakReference<String> made = made(), written = written();
        System.gc();
        System.out.println("interned: " + made.get());
        System.out.println("literal:  " + written.get());
    }
}
