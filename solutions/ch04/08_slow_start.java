/** A word processor's commands. Dictionary and Fonts are in labs/Office.java. */
class Tool {
    // SOLUTION
    private static Dictionary dictionary;

    private static synchronized Dictionary dictionary() {
        if (dictionary == null) dictionary = new Dictionary();
        return dictionary;
    }

    private static class Press {
        static final Fonts FONTS = new Fonts();
        static final int HEADING = 2 * Fonts.DEFAULT_SIZE;
    }
    // STARTER
    // private static final Dictionary DICTIONARY = new Dictionary();
    // private static final Fonts FONTS = new Fonts();
    // private static final int HEADING = 2 * Fonts.DEFAULT_SIZE;
    // END

    static String version() { return "Tool 1.0"; }

    // SOLUTION
    static String spell(String word) { return dictionary().correct(word); }

    static String print(String text) { return Press.FONTS.set(text, Press.HEADING); }
    // STARTER
    // static String spell(String word) { return DICTIONARY.correct(word); }
    //
    // static String print(String text) { return FONTS.set(text, HEADING); }
    // END
}
