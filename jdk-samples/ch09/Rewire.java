// flags: -Xmx48m
// args: 1 300000
import java.lang.ref.WeakReference;
import java.util.*;

/**
 * Several threads rewire graphs at random, and keep a model of each in plain numbers. They do all
 * that can trip a collector: hide the only reference to an object in one that has been scanned,
 * make old objects point at young ones, and bring back objects that were only weakly reachable.
 */
public class Rewire {
    static final int THREADS = 3, ROOTS = 4000, EDGES = 3;

    static final class Node {
        final int id;
        final int[] payload;
        final Node[] edges = new Node[EDGES];
        /** The model: the ids that the edges should lead to. */
        final int[] expected = new int[EDGES];
        Node next;
        int expectedNext;

        Node(int id, int size) {
            this.id = id;
            payload = new int[size];
            Arrays.fill(payload, id);
        }

        void link(int edge, Node target) {
            edges[edge] = target;
            expected[edge] = idOf(target);
        }

        void check() {
            boolean good = payload[0] == id && payload[payload.length - 1] == id;
            for (int edge = 0; edge < EDGES; edge++) good &= idOf(edges[edge]) == expected[edge];
            if (!good || idOf(next) != expectedNext) throw new AssertionError("node " + id);
        }
    }

    static int idOf(Node node) {
        return node == null ? 0 : node.id;
    }

    static long rewire(long seed, int steps) {
        var random = new Random(seed);
        var roots = new Node[ROOTS];
        for (int i = 0; i < ROOTS; i++) roots[i] = new Node(i + 1, 1);
        var weak = new ArrayList<WeakReference<Node>>(Collections.nCopies(ROOTS, new WeakReference<>(null)));
        var revived = new Node[ROOTS];
        for (int id = ROOTS + 1; id <= ROOTS + steps; id++) {
            int at = random.nextInt(ROOTS), edge = random.nextInt(EDGES);
            Node a = roots[at], b = roots[random.nextInt(ROOTS)];
            a.check();
            switch (random.nextInt(8)) {
                case 0, 1 -> a.link(edge, new Node(id, 1 + random.nextInt(40)));
                case 2 -> { // move the only reference to a child from one node to another
                    Node child = b.edges[edge];
                    b.link(edge, null);
                    a.link(random.nextInt(EDGES), child);
                }
                case 3 -> {
                    a.next = b.edges[edge];
                    a.expectedNext = idOf(a.next);
                }
                case 4 -> {
                    System.arraycopy(b.edges, 1, a.edges, 0, EDGES - 1);
                    System.arraycopy(b.expected, 1, a.expected, 0, EDGES - 1);
                }
                case 5 -> weak.set(at, new WeakReference<>(a.edges[edge]));
                case 6 -> { // whether it is still there is up to the collector, so it is only checked
                    if (revived[at] != null) revived[at].check();
                    revived[at] = weak.get(random.nextInt(ROOTS)).get();
                }
                default -> {
                    boolean huge = random.nextInt(2000) == 0;
                    roots[at] = new Node(id, huge ? 150_000 : 1 + random.nextInt(10));
                }
            }
        }
        long sum = 0;
        for (Node root : roots) {
            for (Node child : root.edges) if (child != null) child.check();
            if (root.next != null) root.next.check();
            sum = 31 * sum + root.id + Arrays.hashCode(root.expected);
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        long seed = Long.parseLong(args[0]);
        int steps = Integer.parseInt(args[1]);
        var sums = new long[THREADS];
        var threads = new ArrayList<Thread>();
        for (int i = 0; i < THREADS; i++) {
            int index = i;
            threads.add(new Thread(() -> sums[index] = rewire(seed * THREADS + index, steps)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(Arrays.toString(sums));
    }
}
