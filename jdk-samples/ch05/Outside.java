import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.zip.*;

/** Files, zip, sockets and processes: all that the JDK's own C libraries do for us. */
public class Outside {
    static final InetAddress HERE = InetAddress.getLoopbackAddress();

    static void files(Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("a b.txt"), "one\ntwo\n");
        try (var random = new RandomAccessFile(file.toFile(), "rw"); var lock = random.getChannel().lock()) {
            random.seek(4);
            random.write('T');
            random.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 3).put(0, (byte) 'O');
        }
        Path link = Files.createSymbolicLink(folder.resolve("link"), file.getFileName());
        System.out.println(Files.readAllLines(link) + " " + Files.size(file) + " " + Files.isSameFile(file, link));
        try (var watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.copy(file, folder.resolve("copy"));
            System.out.println(watcher.take().pollEvents().get(0).context());
        }
        System.out.println(new TreeSet<>(List.of(folder.toFile().list())));
        try { new FileInputStream("absent").close(); } catch (IOException e) { System.out.println(e); }
        try { Files.size(Path.of("absent")); } catch (IOException e) { System.out.println(e); }
    }

    static void zip(Path folder) throws Exception {
        byte[] data = new byte[300_000];
        var random = new Random(1);
        for (int i = 0; i < data.length; i += 7) data[i] = (byte) random.nextInt(16);
        Path file = folder.resolve("data.zip");
        try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry("data"));
            out.write(data);
        }
        try (var zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry("data");
            System.out.println(Arrays.equals(data, zip.getInputStream(entry).readAllBytes()) + " " + entry.getCrc());
        }
        var inflater = new Inflater();
        inflater.setInput(new byte[] {1, 2, 3});
        try { inflater.inflate(data); } catch (DataFormatException e) { System.out.println(e); }
    }

    static void sockets() throws Exception {
        try (var server = new ServerSocket(0, 1, HERE); var client = new Socket(HERE, server.getLocalPort());
                var accepted = server.accept()) {
            client.getOutputStream().write("ping\n".getBytes());
            System.out.println(new BufferedReader(new InputStreamReader(accepted.getInputStream())).readLine());
            client.setSoTimeout(20);
            try { client.getInputStream().read(); } catch (SocketTimeoutException e) { System.out.println(e); }
        }
        try (var selector = Selector.open(); var channel = DatagramChannel.open()) {
            channel.bind(new InetSocketAddress(HERE, 0)).configureBlocking(false).register(selector, SelectionKey.OP_READ);
            channel.send(StandardCharsets.UTF_8.encode("datagram"), channel.getLocalAddress());
            System.out.println(selector.select() + " " + channel.receive(ByteBuffer.allocate(9)).equals(channel.getLocalAddress()));
        }
        // A thread that is blocked in C must hold up no collection, and must wake for an interrupt.
        try (var server = ServerSocketChannel.open().bind(new InetSocketAddress(HERE, 0))) {
            Thread waiter = new Thread(() -> {
                try { server.accept(); } catch (IOException e) { System.out.println(e); }
            });
            waiter.start();
            Thread.sleep(50);
            System.gc();
            waiter.interrupt();
            waiter.join();
        }
    }

    static void processes() throws Exception {
        var builder = new ProcessBuilder("sh", "-c", "read line; echo $line $WHO; exit 3");
        builder.environment().put("WHO", "child");
        Process child = builder.start();
        try (var in = child.getOutputStream()) { in.write("hello\n".getBytes()); }
        System.out.println(new String(child.getInputStream().readAllBytes()).trim() + " " + child.waitFor());
        Process reader = new ProcessBuilder("cat").start();
        System.out.println(reader.waitFor(10, TimeUnit.MILLISECONDS) + " " + reader.toHandle().destroyForcibly());
        System.out.println(reader.waitFor());
        try { new ProcessBuilder("./absent").start(); } catch (IOException e) { System.out.println(e.getClass()); }
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("outside");
        files(folder);
        zip(folder);
        sockets();
        processes();
        for (File file : folder.toFile().listFiles()) file.delete();
        Files.delete(folder);
    }
}
