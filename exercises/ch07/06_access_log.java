/** One line of a web server's log. labs/Analyser.java keeps a great many. */
class Hit {
    private final String request, url, agent;

    Hit(String line) {
        String[] columns = line.split("\t");
        request = columns[0];
        url = columns[1];
        agent = columns[2];
    }

    String request() { return request; }

    String url() { return url; }

    String agent() { return agent; }
}
