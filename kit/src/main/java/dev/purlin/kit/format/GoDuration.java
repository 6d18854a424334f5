package dev.purlin.kit.format;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A duration as Go writes it: {@code 90s}, {@code 1m30s}, {@code 1.5h}. */
public final class GoDuration implements Format {
    private static final Pattern PART =
            Pattern.compile("(\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(ns|[uµμ]s|ms|s|m|h)");

    @Override
    public String canonical(String text) {
        Duration duration = parse(text);
        return duration.isZero() ? "" : print(duration);
    }

    public static Duration parse(String text) {
        String rest = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        if (rest.equals("0")) {
            return Duration.ZERO;
        }
        BigInteger nanos = BigInteger.ZERO;
        Matcher part = PART.matcher(rest);
        int at = 0;
        do {
            if (!part.region(at, rest.length()).lookingAt()) {
                throw new IllegalArgumentException("must be a duration with a unit, such as 500ms, 30s or 1h30m");
            }
            BigDecimal unit = BigDecimal.valueOf(nanosIn(part.group(2)));
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(unit).toBigInteger());
            at = part.end();
        } while (at < rest.length());
        if (nanos.bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException("must be a duration of less than 292 years");
        }
        return Duration.ofNanos(text.startsWith("-") ? -nanos.longValue() : nanos.longValue());
    }

    public static String print(Duration duration) {
        if (duration.isNegative()) {
            return "-" + print(duration.negated());
        }
        long nanos = duration.toNanos();
        if (nanos > 0 && nanos < nanosIn("s")) {
            return in(nanos, nanos < nanosIn("µs") ? "ns" : nanos < nanosIn("ms") ? "µs" : "ms");
        }
        return (duration.toHours() > 0 ? duration.toHours() + "h" : "")
                + (duration.toMinutes() > 0 ? duration.toMinutesPart() + "m" : "")
                + in(nanos % nanosIn("m"), "s");
    }

    private static String in(long nanos, String unit) {
        BigDecimal amount = BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(nanosIn(unit)));
        return amount.stripTrailingZeros().toPlainString() + unit;
    }

    private static long nanosIn(String unit) {
        return switch (unit) {
            case "ns" -> 1;
            case "ms" -> 1_000_000;
            case "s" -> 1_000_000_000;
            case "m" -> 60_000_000_000L;
            case "h" -> 3_600_000_000_000L;
            default -> 1_000;
        };
    }
}
