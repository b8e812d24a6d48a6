// ANCHOR: program
public class ByName {
    static class Driver {
        static { System.out.println("  Driver.<clinit>"); }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = ByName.class.getClassLoader();
        System.out.println("loadClass");
        loader.loadClass("ByName$Driver");
        System.out.println("forName(name, false, loader)");
        Class.forName("ByName$Driver", false, loader);
        for (int i = 0; i < 2; i++) {
            System.out.println("forName(name)");
            Class.forName("ByName$Driver");
        }
    }
}
// ANCHOR_END: program
