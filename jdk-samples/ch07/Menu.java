// output: none
public class Menu {
    static String small() { return "ristretto"; }
    static String large() { return "americano"; }
    static String usual() { return Regular.order(); }
}

class Regular {
    static String order() { return "ristretto"; }
}
