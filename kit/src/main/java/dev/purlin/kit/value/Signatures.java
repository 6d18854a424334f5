package dev.purlin.kit.value;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;

import java.util.Map;
import java.util.Set;

/** How the engine spells secrets and unknowns inside plain JSON. */
public final class Signatures {
    private static final String KEY = "4dabf18193072939515e22adb298388d";
    private static final Value SECRET = new Value.Str("1b47061264138c4ac30d75fd1eb44270");
    private static final String UNKNOWN_STRING = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
    private static final Set<String> UNKNOWNS = Set.of(
            UNKNOWN_STRING,
            "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
            "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
            "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
            "030794c1-ac77-496b-92df-f27374a8bd58",
            "e48ece36-62e2-4504-bad9-02848725956a",
            "dd056dcd-154b-4c76-9bd3-c8f88648b5ff");

    private Signatures() {}

    public static Value decode(Value value) {
        return decodeTop(value.map(Signatures::decode));
    }

    /** Decodes one level, for a caller that walks the tree itself. */
    public static Value decodeTop(Value value) {
        if (value instanceof Value.Str text && UNKNOWNS.contains(text.value())) {
            return UNKNOWN;
        }
        return value instanceof Value.Obj && value.get(KEY).equals(SECRET)
                ? value.get("value").hide()
                : value;
    }

    /** Encodes one level, for a caller that walks the tree itself. */
    public static Value encodeTop(Value value) {
        if (value instanceof Value.Hidden) {
            return new Value.Obj(Map.of(KEY, SECRET, "value", value.open()));
        }
        return value.isUnknown() ? new Value.Str(UNKNOWN_STRING) : value;
    }
}
