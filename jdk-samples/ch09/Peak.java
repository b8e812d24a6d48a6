// flags: -Xmx32m
// args: 50000 20000
/** A large index that never changes, and queries that each build a list of small results. */
public class Peak {
    record Entry(int key, Entry next) {}
    record Result(Entry entry, Result rest) {}

    public static void main(String[] args) {
        int keys = Integer.parseInt(args[0]), queries = Integer.parseInt(args[1]);
        var index = new Entry[keys];
        for (int i = 0; i < keys; i++) index[i] = new Entry(i, new Entry(-i, null));
        System.gc(); // from here on, the index is old

        long found = 0;
        for (int query = 0; query < queries; query++) {
            Result results = null;
            for (int i = 0; i < 50; i++) results = new Result(index[(query + i) % keys], results);
            found += results.entry().key();
        }
        System.out.println("found " + found);
    }
}
