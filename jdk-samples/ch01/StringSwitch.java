public class StringSwitch {
    // ANCHOR: sugar
    static int score(String word) {
        switch (word) {
            case "Aa": return 10;
            case "BB": return 20;
            default: return 0;
        }
    }

    public static void main(String[] args) {
        for (String word : new String[] {"Aa", "BB", "C#"}) {
            System.out.println(word + " " + word.hashCode() + " " + score(word));
        }
    }
    // ANCHOR_END: sugar
}
