import java.nio.file.Path;

/** An editor that takes plugins. Each argument after the first is the folder of one. */
class Host {
    public static void main(String[] args) throws Exception {
        if (args[0].equals("greet")) System.out.println("host: " + codec.Codec.version());
        for (int i = 1; i < args.length; i++) {
            ClassLoader loader = new PluginLoader(Path.of(args[i]), Host.class.getClassLoader());
            if (args[0].equals("greet")) greet(loader);
            else ask(loader, args[0]);
        }
    }

    static void greet(ClassLoader loader) throws Exception {
        Object made = loader.loadClass("Greeter").getConstructor().newInstance();
        System.out.println(((api.Plugin) made).greet(new api.Note("plugin")));
    }

    /** Asks for a class twice, and says whose it is. */
    static void ask(ClassLoader loader, String name) {
        try {
            Class<?> first = loader.loadClass(name), second = loader.loadClass(name);
            String owner = first.getClassLoader() == loader ? "the plugin's" : "shared";
            System.out.println(first == second ? owner : "two different classes");
        } catch (ClassNotFoundException absent) {
            System.out.println("not found");
        }
    }
}
