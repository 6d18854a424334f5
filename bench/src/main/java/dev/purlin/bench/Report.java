package dev.purlin.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints rows of a Markdown table as they are measured. */
final class Report {
    /** One side of a comparison, with its measurement of each round. */
    record Side(String name, List<Double> samples) {
        Side(String name) {
            this(name, new ArrayList<>());
        }

        /** Runs the work and notes its seconds. */
        void time(Runnable work) {
            long start = System.nanoTime();
            work.run();
            samples.add((System.nanoTime() - start) / 1e9);
        }

        double median() {
            List<Double> sorted = samples.stream().sorted().toList();
            return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        }

        String seconds() {
            if (samples.size() == 1) {
                return String.format(Locale.ROOT, "%.3g s", median());
            }
            return String.format(
                    Locale.ROOT, "%.3g s (%.3g to %.3g)", median(), Collections.min(samples), Collections.max(samples));
        }
    }

    Report() {
        System.out.println("| Work | Purlin | Beside | Result | Target |\n|---|---|---|---|---|");
    }

    void faster(String work, Side ours, Side peer, double atLeast) {
        double ratio = peer.median() / ours.median();
        row(
                work,
                ours.seconds(),
                peer.name() + ": " + peer.seconds(),
                number(ratio) + " times as fast",
                atLeast == 0 ? "" : verdict("at least " + number(atLeast), ratio >= atLeast));
    }

    void within(String work, Side ours, Side floor, double atMost) {
        double ratio = ours.median() / floor.median();
        row(
                work,
                ours.seconds(),
                floor.name() + ": " + floor.seconds(),
                number(ratio) + " times as long",
                atMost == 0 ? "" : verdict("at most " + number(atMost), ratio <= atMost));
    }

    void count(String work, double value, String unit, double atMost) {
        row(work, number(value) + " " + unit, "", "", verdict("at most " + number(atMost), value <= atMost));
    }

    void beside(String work, String ours, String peer) {
        row(work, ours, peer, "", "");
    }

    private static String verdict(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%.0f" : "%.2f", value)
                .replaceFirst("(\\.\\d*?)0+$", "$1")
                .replaceFirst("\\.$", "");
    }

    private static void row(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
