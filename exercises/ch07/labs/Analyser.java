/** Keeps a day's hits in memory, collects, and checks that they all still read the same. */
class Analyser {
    static final String[] AGENTS = {
        "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
        "Mozilla/5.0 (Macintosh; Intel Mac OS X 14_5) AppleWebKit/605.1.15 Safari/605.1.15",
        "curl/8.5.0",
    };

    static String request(int hit) { return Integer.toHexString(hit * 0x9E3779B1); }

    static String url(int hit) {
        String page = "https://shop.example/catalogue/garden-and-outdoor-living/furniture-and-parasols"
            + "/folding-chairs-in-weatherproof-hardwood/item-" + hit * 7 % 300;
        return hit % 10 == 0 ? page : page + "?visit=" + hit;
    }

    static String agent(int hit) { return AGENTS[hit % 3] + " build/" + hit % 20; }

    public static void main(String[] args) {
        Hit[] hits = new Hit[Integer.parseInt(args[0])];
        for (int i = 0; i < hits.length; i++) hits[i] = new Hit(request(i) + "\t" + url(i) + "\t" + agent(i));
        System.gc();
        for (int i = 0; i < hits.length; i++) {
            Hit hit = hits[i];
            if (!(hit.request().equals(request(i)) && hit.url().equals(url(i)) && hit.agent().equals(agent(i)))) {
                throw new AssertionError("hit " + i + " has changed");
            }
        }
    }
}
