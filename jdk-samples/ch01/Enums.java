// ANCHOR: enum
enum Roast { LIGHT, DARK }
// ANCHOR_END: enum

public class Enums {
    // ANCHOR: switch
    static int minutes(Roast roast) {
        switch (roast) {
            case DARK: return 14;
            default: return 9;
        }
    }
    // ANCHOR_END: switch

    public static void main(String[] args) {
        for (Roast roast : Roast.values()) {
            System.out.println(minutes(Roast.valueOf(roast.name())));
        }
    }
}
