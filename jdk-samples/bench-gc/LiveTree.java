// javac: --release 8
/** A large tree that stays alive while its branches are replaced. An argument multiplies its size. */
public class LiveTree {
    static final class Node {
        Node left, right;
    }

    static Node grow(int depth) {
        Node node = new Node();
        if (depth > 0) {
            node.left = grow(depth - 1);
            node.right = grow(depth - 1);
        }
        return node;
    }

    static long count(Node node) {
        return node == null ? 0 : 1 + count(node.left) + count(node.right);
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Node[] trunks = new Node[512 * scale];
        for (int i = 0; i < trunks.length; i++) trunks[i] = grow(11);
        for (long i = 0; i < 8 * trunks.length; i++) {
            trunks[(int) (i * 7919 % trunks.length)].left = grow(10);
        }
        long nodes = 0;
        for (Node trunk : trunks) nodes += count(trunk);
        System.out.println(nodes);
    }
}
