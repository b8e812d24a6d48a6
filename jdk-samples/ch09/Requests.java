// flags: -Xms64m -Xmx64m
// args: 100000
/** A server with 500 requests in flight. Each holds 4 KB until it is answered, and then nothing. */
public class Requests {
    public static void main(String[] args) {
        var settings = new byte[16_000][1000];
        var inFlight = new byte[500][];
        long sent = 0;
        for (int request = 0, all = Integer.parseInt(args[0]); request < all; request++) {
            int slot = request % inFlight.length;
            if (inFlight[slot] != null) sent += inFlight[slot].length;
            inFlight[slot] = new byte[4000 + settings[request % settings.length][0]];
        }
        System.out.println("sent " + sent + " bytes");
    }
}
