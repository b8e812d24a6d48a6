// flags: -Xlog:methodhandles+indy:stdout:none
// vm: siphon
// keep: Once
// ANCHOR: all
public class Once {
    public static void main(String[] args) {
        for (int turn = 1; turn <= 3; turn++) {
            System.out.println("Once, turn " + turn);
            if (turn == 2) System.out.println("Once more, " + args.length + " arguments");
            if (turn == 4) System.out.println("Once never gets to " + turn + "!");
        }
    }
}
// ANCHOR_END: all
