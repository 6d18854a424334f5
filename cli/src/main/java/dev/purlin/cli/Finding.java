package dev.purlin.cli;

/** One thing that the doctor looked at. The text of a failure includes its mend. */
record Finding(Level level, String subject, String text) {
    enum Level {
        OK,
        WARN,
        FAIL
    }

    static Finding ok(String subject, String text) {
        return new Finding(Level.OK, subject, text);
    }

    static Finding warn(String subject, String text) {
        return new Finding(Level.WARN, subject, text);
    }

    static Finding fail(String subject, String text) {
        return new Finding(Level.FAIL, subject, text);
    }

    boolean isFatal() {
        return level == Level.FAIL;
    }
}
