package dev.purlin.testkit;

import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Puts text as people really write it into each free-text property. Each text is either refused at preview, or deploys
 * and leaves nothing to do, also after a refresh.
 */
public final class AwkwardText {
    public static final List<String> TEXTS = List.of(
            "lab ",
            " \tlab",
            "Büro",
            "a – b, Büro ✓ 🏠",
            "no\u00a0break\u00a0",
            "two\nlines\n",
            "saved on\r\n\r\nWindows\r\n",
            "\uFEFFmarked",
            "a,b=c;d: \"e\" 'f' \\n #g %2F 100% +&<h> {{i}} $j",
            "0",
            " ",
            "long ".repeat(1_800) + "text");

    final FillRules<Boolean> free = new FillRules<>();
    private final Set<String> tried = new HashSet<>();

    AwkwardText() {
        Stream.of("comment", "description", "notes", "notesTemplate", "displayName", "firstName", "lastName")
                .forEach(name -> free.put("*." + name, true));
        free.putAll(true, "*.meta", "*.nodeMeta", "*.serviceMeta");
    }

    /** What went wrong. Places that an earlier call tried are left out. */
    List<String> faults(Trial trial, Places sound) {
        var faults = new ArrayList<String>();
        List<String> texts =
                untried(sound, "text in ", (path, field) -> free.find(path).orElse(false));
        for (int i = 0; i < TEXTS.size() && !texts.isEmpty(); i++) {
            var text = new Value.Str(TEXTS.get(i));
            String shown =
                    Props.quote(text.value().substring(0, Math.min(text.value().length(), 60)));
            faults.addAll(attempt(
                    trial, sound, texts, shown, own -> own instanceof Value.Str ? text : own.map(unused -> text)));
        }
        // Splitting an empty string, or one that ends in a comma, gives an empty element.
        List<String> lists = untried(sound, "blank in ", (path, field) -> isListOfText(field));
        faults.addAll(attempt(trial, sound, lists, "an empty element", AwkwardText::withBlank));
        List<String> tags =
                lists.stream().filter(path -> FillRules.matches("*.tags", path)).toList();
        faults.addAll(attempt(trial, sound, tags, "[\"\"]", own -> withBlank(Value.Special.NULL)));
        return faults;
    }

    private List<String> untried(Places sound, String kind, BiPredicate<String, Field> wanted) {
        return sound.declared().entrySet().stream()
                .filter(place -> wanted.test(place.getKey(), place.getValue()))
                .map(Map.Entry::getKey)
                .filter(path -> tried.add(kind + path))
                .toList();
    }

    private static boolean isListOfText(Field field) {
        return field.type() instanceof Type.Many many && many.element() instanceof Type.Text;
    }

    private static Value withBlank(Value list) {
        return new Value.Arr(Stream.concat(list.items().stream(), Stream.of(new Value.Str("")))
                .toList());
    }

    private static List<String> attempt(
            Trial trial, Places sound, List<String> paths, String shown, UnaryOperator<Value> change) {
        Places inputs = sound;
        var taken = new ArrayList<String>();
        for (String path : paths) {
            if (trial.passesPreview(sound.edit(path, change).value())) {
                inputs = inputs.edit(path, change);
                taken.add(path);
            }
        }
        return taken.isEmpty()
                ? List.of()
                : trial.deploy(inputs.value()).stream()
                        .map(fault -> shown + " in " + taken + ": " + fault)
                        .toList();
    }
}
