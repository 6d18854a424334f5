package dev.purlin.consul.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads version 1 of HCL, in which Consul's rules are written. The libraries for Java read version 2, and differ. */
final class HclItems {
    private static final Pattern BLANK = Pattern.compile("[ \\t\\r\\n]++|(?:#|//)[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_.-]*+");
    private static final Pattern OTHER_VALUE =
            Pattern.compile("true|false|-?(?:0[xX]\\p{XDigit}++|[\\d.]++(?:[eE][-+]?\\d*+)?)");
    private static final Pattern HEREDOC =
            Pattern.compile("<<-?([\\p{L}\\p{Nd}_]++)\\n(.*?)(?<=\\n)[ \\t]*+\\1\\n", Pattern.DOTALL);
    private static final Pattern PLAIN = Pattern.compile("[^\"\\\\$\\n]++|\\$(?!\\{)");
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([abfnrtv\\\\\"])|([0-3][0-7]{2})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4}))");

    private final String source;
    private int at;
    private int line = 1;

    private HclItems(String source) {
        this.source = source;
    }

    static List<Item> of(String text) {
        var reader = new HclItems(text.replace("\r\n", "\n"));
        List<Item> items = reader.items(0);
        if (reader.at < reader.source.length()) {
            throw reader.unreadable("this } closes nothing");
        }
        return items;
    }

    private List<Item> items(int depth) {
        var items = new ArrayList<Item>();
        while (skipBlanks() && source.charAt(at) != '}') {
            items.add(item(depth));
            take(',');
        }
        return items;
    }

    private Item item(int depth) {
        int first = line;
        var keys = new ArrayList<String>();
        for (Optional<String> key = key(); key.isPresent(); key = key()) {
            keys.add(key.get());
        }
        if (keys.isEmpty()) {
            throw unreadable("a name must come here, such as key_prefix");
        }
        if (!(keys.size() == 1 && take('=')) && !isNext('{')) {
            throw unreadable((keys.size() == 1 ? "= or {" : "{") + " must come here");
        }
        return value(first, keys, depth);
    }

    private Optional<String> key() {
        return take('"') ? Optional.of(string()) : match(WORD).map(MatchResult::group);
    }

    private Item value(int first, List<String> keys, int depth) {
        if (depth > Item.DEEPEST) {
            throw unreadable("blocks are nested too deeply");
        }
        if (take('{')) {
            List<Item> body = items(depth + 1);
            if (!take('}')) {
                throw new Item.Unreadable(first, "this block lacks its }");
            }
            return new Item(first, keys, Optional.empty(), Optional.of(body));
        }
        if (take('[')) {
            while (!take(']')) {
                if (!take(',')) {
                    value(first, keys, depth + 1);
                }
            }
            return new Item(first, keys, Optional.empty(), Optional.empty());
        }
        Optional<String> text =
                take('"') ? Optional.of(string()) : match(HEREDOC).map(found -> found.group(2));
        if (text.isEmpty() && match(OTHER_VALUE).isEmpty()) {
            throw unreadable("a value in straight double quotes must come here");
        }
        return new Item(first, keys, text, Optional.empty());
    }

    /** Octal and hexadecimal escapes stand for bytes, so a string is put together as UTF-8. */
    private String string() {
        var bytes = new ByteArrayOutputStream();
        while (!source.startsWith("\"", at)) {
            bytes.writeBytes(match(PLAIN)
                    .map(plain -> plain.group().getBytes(UTF_8))
                    .or(() -> match(ESCAPE).map(HclItems::escaped))
                    .orElseGet(this::interpolation));
        }
        at++;
        return bytes.toString(UTF_8);
    }

    private static byte[] escaped(MatchResult escape) {
        if (escape.group(1) != null) {
            return new byte[] {(byte) "\007\b\f\n\r\t\013\\\"".charAt("abfnrtv\\\"".indexOf(escape.group(1)))};
        }
        if (escape.group(2) != null || escape.group(3) != null) {
            return new byte[] {
                (byte)
                        (escape.group(2) != null
                                ? Integer.parseInt(escape.group(2), 8)
                                : Integer.parseInt(escape.group(3), 16))
            };
        }
        return Character.toString(Integer.parseInt(escape.group().substring(2), 16))
                .getBytes(UTF_8);
    }

    /** What stands in ${...} is kept as it is, quotes and line breaks too. */
    private byte[] interpolation() {
        if (source.startsWith("${", at)) {
            for (int end = at + 1, open = 0; end < source.length(); end++) {
                if (source.charAt(end) == '\\') {
                    // An escape is not decoded there, but must be a known one.
                    if (!ESCAPE.matcher(source).region(end, source.length()).lookingAt()) {
                        throw unreadable("this escape is unknown; write a backslash twice");
                    }
                    end++;
                    continue;
                }
                open += source.charAt(end) == '{' ? 1 : source.charAt(end) == '}' ? -1 : 0;
                if (open == 0) {
                    return advanceTo(end + 1).getBytes(UTF_8);
                }
            }
        }
        throw unreadable(
                source.startsWith("\\", at)
                        ? "this escape is unknown; write a backslash twice"
                        : "this string lacks its closing quote");
    }

    /** False at the end of the text. */
    private boolean skipBlanks() {
        boolean more = true;
        while (more) {
            more = match(BLANK).isPresent();
        }
        return at < source.length();
    }

    private boolean isNext(char sign) {
        return skipBlanks() && source.charAt(at) == sign;
    }

    private boolean take(char sign) {
        boolean next = isNext(sign);
        at += next ? 1 : 0;
        return next;
    }

    private Optional<MatchResult> match(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        advanceTo(matcher.end());
        return Optional.of(matcher);
    }

    private String advanceTo(int end) {
        String passed = source.substring(at, end);
        line += CharMatcher.is('\n').countIn(passed);
        at = end;
        return passed;
    }

    private Item.Unreadable unreadable(String why) {
        return new Item.Unreadable(line, why);
    }
}
