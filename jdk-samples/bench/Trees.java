// Allocation: an immutable search tree, which copies a path at each insertion, and trees that die young.
public class Trees {
    static final int ROUNDS = 110 * Integer.getInteger("scale", 1);

    record Node(Node left, int key, Node right) {}

    static Node insert(Node node, int key) {
        if (node == null) return new Node(null, key, null);
        return key < node.key
                ? new Node(insert(node.left, key), node.key, node.right)
                : new Node(node.left, node.key, insert(node.right, key));
    }

    static Node full(int depth) {
        return depth == 0 ? null : new Node(full(depth - 1), depth, full(depth - 1));
    }

    static long sum(Node node) {
        return node == null ? 0 : sum(node.left) + node.key + sum(node.right);
    }

    public static void main(String[] args) {
        var random = new java.util.Random(4);
        Node kept = null;
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < 2000; i++) kept = insert(kept, random.nextInt());
            checksum += sum(full(14 + round % 2));
        }
        System.out.println(checksum + sum(kept));
    }
}
