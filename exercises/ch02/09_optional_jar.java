/**
 * Packs text, with the Turbo library if it is asked to be fast. Turbo has three classes:
 * TurboPacker extends Packer, TurboLevel extends Number, and TurboJam extends RuntimeException.
 */
class Archiver {
    private final boolean fast;

    Archiver(boolean fast) { this.fast = fast; }

    String pack(String text) {
        if (!fast) return plainly(text);
        try {
            return label(new TurboPacker(), new TurboLevel(), text);
        } catch (TurboJam jam) {
            return plainly(text);
        }
    }

    static String plainly(String text) { return label(new Packer(), 1, text); }

    static String label(Packer packer, Number level, String text) {
        return packer.pack(text) + " at level " + level.intValue();
    }
}
