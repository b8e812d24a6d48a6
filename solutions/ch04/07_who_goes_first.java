/** For each scene of labs/Harbour.java, the types whose static initialisers start, in order. */
class Prediction {
    // SOLUTION
    static String arrival = "Vessel Register Floats Ferry Flag Ramp";
    static String paperwork = "Craft Customs Yacht";
    static String towing = "Boat Rope Anchor Tug Horn";
    static String storm = "Crane Mains Alarm Logbook";
    // STARTER
    // static String arrival = "Ferry Vessel"; // Names with spaces between. This guess is wrong.
    // static String paperwork = "";
    // static String towing = "";
    // static String storm = "";
    // END
}
