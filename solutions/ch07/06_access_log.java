/** One line of a web server's log. labs/Analyser.java keeps a great many. */
class Hit {
    // SOLUTION
    private final String request, page, query, agent;
    // STARTER
    // private final String request, url, agent;
    // END

    Hit(String line) {
        String[] columns = line.split("\t");
        request = columns[0];
        // SOLUTION
        int mark = columns[1].indexOf('?');
        page = (mark < 0 ? columns[1] : columns[1].substring(0, mark)).intern();
        query = mark < 0 ? "" : columns[1].substring(mark);
        agent = columns[2].intern();
        // STARTER
        // url = columns[1];
        // agent = columns[2];
        // END
    }

    String request() { return request; }

    // SOLUTION
    String url() { return page.concat(query); }
    // STARTER
    // String url() { return url; }
    // END

    String agent() { return agent; }
}
