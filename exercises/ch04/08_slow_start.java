/** A word processor's commands. Dictionary and Fonts are in labs/Office.java. */
class Tool {
    private static final Dictionary DICTIONARY = new Dictionary();
    private static final Fonts FONTS = new Fonts();
    private static final int HEADING = 2 * Fonts.DEFAULT_SIZE;

    static String version() { return "Tool 1.0"; }

    static String spell(String word) { return DICTIONARY.correct(word); }

    static String print(String text) { return FONTS.set(text, HEADING); }
}
