public class Singleton {
    // ANCHOR: broken
    static class Broken {
        static Broken instance;
        int size = 42;

        static Broken get() {
            if (instance == null) {
                synchronized (Broken.class) {
                    if (instance == null) instance = new Broken();
                }
            }
            return instance;
        }
    }
    // ANCHOR_END: broken

    static class Mended {
        static volatile Mended instance;
        int size = 42;

        static Mended get() {
            if (instance == null) {
                synchronized (Mended.class) {
                    if (instance == null) instance = new Mended();
                }
            }
            return instance;
        }
    }

    public static void main(String[] args) throws Exception {
        // Loading a class takes locks, which could order the threads by accident. So load both now.
        if (Broken.instance != null || Mended.instance != null) throw new AssertionError();
        Object[][] got = new Object[2][];
        Thread[] threads = new Thread[2];
        for (int i = 0; i < 2; i++) {
            int me = i;
            threads[i] = new Thread(() -> got[me] = new Object[] {
                Broken.get(), Broken.get().size, Mended.get(), Mended.get().size });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println("one instance of each: " + java.util.Arrays.equals(got[0], got[1]));
        System.out.println("size " + got[0][3]);
    }
}
