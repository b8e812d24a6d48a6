/** For each scene of labs/Harbour.java, the types whose static initialisers start, in order. */
class Prediction {
    static String arrival = "Ferry Vessel"; // Names with spaces between. This guess is wrong.
    static String paperwork = "";
    static String towing = "";
    static String storm = "";
}
