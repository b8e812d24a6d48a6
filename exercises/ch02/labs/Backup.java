/** Packs its arguments after the first, which is "fast" or "plain". */
class Backup {
    public static void main(String[] args) {
        Archiver archiver = new Archiver(args[0].equals("fast"));
        for (int i = 1; i < args.length; i++) System.out.println(archiver.pack(args[i]));
    }
}
