// The collections, with boxed keys: shortest paths, a breadth-first search and a sorted histogram.
import java.util.*;

public class Graphs {
    static final int ROUNDS = 10 * Integer.getInteger("scale", 1), PLACES = 5000;

    record Road(int to, int length) {}

    static Map<Integer, Integer> distances(Map<Integer, List<Road>> roads, int start) {
        var known = new HashMap<Integer, Integer>();
        var queue = new PriorityQueue<Road>(Comparator.comparingInt(Road::length));
        queue.add(new Road(start, 0));
        while (!queue.isEmpty()) {
            Road here = queue.poll();
            if (known.putIfAbsent(here.to, here.length) != null) continue;
            for (Road road : roads.get(here.to)) {
                if (!known.containsKey(road.to)) queue.add(new Road(road.to, here.length + road.length));
            }
        }
        return known;
    }

    static List<Integer> breadthFirst(Map<Integer, List<Road>> roads, int start) {
        var seen = new LinkedHashSet<>(List.of(start));
        var queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            for (Road road : roads.get(queue.remove())) {
                if (seen.add(road.to)) queue.add(road.to);
            }
        }
        return new ArrayList<>(seen);
    }

    public static void main(String[] args) {
        var random = new Random(5);
        var roads = new HashMap<Integer, List<Road>>();
        for (int i = 0; i < 5 * PLACES; i++) {
            Road road = new Road(random.nextInt(PLACES), 1 + random.nextInt(100));
            roads.computeIfAbsent(i % PLACES, place -> new ArrayList<>()).add(road);
        }
        long checksum = 0;
        for (int start = 0; start < ROUNDS; start++) {
            var histogram = new TreeMap<Integer, Integer>();
            for (int far : distances(roads, start).values()) histogram.merge(far, 1, Integer::sum);
            checksum = 31 * checksum + histogram.hashCode() + breadthFirst(roads, start).hashCode();
        }
        System.out.println(checksum);
    }
}
