import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The Java of the appendix for Rust programmers. */
public class Tour {
    // ANCHOR: classes
    interface Drink {
        int millilitres();
    }

    static class Cup implements Drink {
        static int made;              // one for the class
        int shots;                    // one for each object, and 0 at first

        Cup(int shots) {              // a constructor
            this.shots = shots;
            made++;
        }

        public int millilitres() { return 30 * shots; }
    }

    static class Latte extends Cup {
        Latte() { super(1); }

        @Override
        public int millilitres() { return super.millilitres() + 200; }
    }
    // ANCHOR_END: classes

    public static void main(String[] args) throws InterruptedException {
        // ANCHOR: main
        Cup mine = new Cup(1), yours = mine;
        yours.shots = 2;
        System.out.println("1: " + mine.shots + " " + (mine == yours) + " " + (mine == new Cup(2)));

        Cup cup = new Latte();
        System.out.println("2: " + cup.millilitres() + " " + (cup instanceof Latte) + " " + Cup.made);

        try {
            Object anything = mine;
            Latte latte = (Latte) anything;
        } catch (ClassCastException wrong) {
            System.out.println("3: not a latte");
        } finally {
            System.out.println("3: either way");
        }

        List<Integer> sizes = new ArrayList<>();
        Supplier<Integer> size = () -> cup.millilitres();
        Thread barista = new Thread(() -> {
            synchronized (sizes) { sizes.add(size.get()); }
        });
        barista.start();
        barista.join();
        System.out.println("4: " + sizes);
        // ANCHOR_END: main
    }
}
