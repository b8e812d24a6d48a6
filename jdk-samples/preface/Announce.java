// delete: Config
// ANCHOR: all
public class Announce {
    public static void main(String[] args) {
        System.out.println(Config.PORT);
    }
}

class Config {
    static final int PORT = 8080;
    static { System.out.println("reading config"); }
}
// ANCHOR_END: all
