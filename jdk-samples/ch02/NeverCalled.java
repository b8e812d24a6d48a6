// delete: Gone
public class NeverCalled {
    static class AsObject { Object make() { return new Gone(); } }
    static class AsRunnable { Runnable make() { return new Gone(); } }
    static class AsThread { Thread make() { return new Gone(); } }

    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"AsObject", "AsRunnable", "AsThread"}) {
            try {
                Class.forName("NeverCalled$" + name);
                System.out.println(name + ": fine");
            } catch (NoClassDefFoundError e) {
                System.out.println(name + ": " + e);
            }
        }
    }
}

class Gone extends Thread {}
