package dev.purlin.testkit;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Create;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A provider over a map in memory, with a resource that uses every annotation, for testing the kit itself. */
final class Toys implements Provider<Toys.Config, Toys> {
    static final String BOX = "toys:index/box:Box";
    static final String OLD_BOX = "toys:Old/crate:Crate";
    static final String GET_BOX = "toys:index/getBox:getBox";

    record Config(
            Optional<String> onConflict,

            @Doc(PREFLIGHT) @OneOf({"warn", "fail", "off"}) Optional<String> preflight,
            Optional<Boolean> loud,
            Optional<Login> login)
            implements Provider.Settings {}

    record Login(String user, @Secret String password) {}

    record Box(
            @AutoName @Key String name,
            @Replaces Optional<String> shelf,
            Optional<String> note,
            @Default("10") @Range(min = 1, max = 99) int size,
            @OneOf({"red", "blue"}) Optional<String> colour,
            @As(GoDuration.class) Optional<String> ttl,
            @As(JsonObject.class) @Rewritten Optional<String> recipe,
            @Exact Optional<Boolean> sealed,
            @Shared Set<String> tags,
            List<String> steps,
            Map<String, String> labels,
            Set<Drawer> drawers,
            @Single Optional<Lid> lid,
            @Secret @Kept Optional<String> password,
            @CreateOnly Optional<String> template,
            @Computed Optional<String> room,
            @Output @From("note") Optional<String> shouted,
            @Output(stable = true) Optional<Integer> serial)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.atMostOne("recipe", "template");
            if (steps.contains("")) {
                problems.add("steps", "must not have an empty step");
            }
        }
    }

    record Drawer(
            @Key String slot,
            Optional<Integer> depth,
            @Computed Optional<String> barcode) {}

    record Lid(Optional<String> hingeSide, @Replaces Optional<String> material) {}

    record GetBox(String name) {}

    final Map<String, Box> boxes = new ConcurrentHashMap<>();
    final List<String> deleted = new CopyOnWriteArrayList<>();
    Config config;
    Runnable afterCreate = () -> {};
    Runnable duringUpdate = () -> {};

    Plugin start() {
        return Plugin.start(this, "{}", Map.of());
    }

    void edit(String id, String property, Object value) {
        boxes.compute(id, (unused, box) -> Records.with(box, property, value));
    }

    @Override
    public Info info() {
        return new Info("toys", "Toys", "1.0.0", "For tests.");
    }

    @Override
    public Class<Config> settings() {
        return Config.class;
    }

    @Override
    public Toys connect(Config settings, Environment environment, Redactor redactor) {
        config = settings;
        return this;
    }

    @Override
    public String cluster(Toys toys) {
        return String.valueOf(System.identityHashCode(toys));
    }

    @Override
    public void register(Registry<Toys> registry) {
        registry.function(
                GET_BOX,
                GetBox.class,
                Drawer.class,
                (toys, query) -> boxes.get(query.name()).drawers().iterator().next());
        registry.spellWith(
                token -> List.of(Spelling.of(token), new Spelling(OLD_BOX, false, Map.of("remark", "note"))));
        registry.resource(BOX, Box.class, toys -> new Boxes());
    }

    private final class Boxes implements PlainLifecycle<Box> {

        @Override
        public List<Need> needs(Act act, Box box, Look look) {
            return List.of();
        }

        @Override
        public String create(Create<Box> create) {
            store(create.declared().name(), create.declared());
            create.exists(create.declared().name());
            afterCreate.run();
            return create.declared().name();
        }

        @Override
        public Optional<Box> read(Ref<Box> ref) {
            return Optional.ofNullable(boxes.get(ref.id()));
        }

        @Override
        public void update(Update<Box> update) {
            Box merged = update.merged();
            update.reached(update.declared());
            duringUpdate.run();
            store(update.ref().id(), merged);
        }

        @Override
        public List<Address> addresses(Ref<Box> ref) {
            return List.of(Address.of("box", ref.known().name()));
        }

        @Override
        public void delete(Ref<Box> ref) {
            boxes.remove(ref.id());
            deleted.add(ref.id());
        }

        /** Like a real server, it reorders, respells, rounds, fills in and hides. */
        private void store(String id, Box box) {
            if (box.note().filter(note -> note.startsWith("bad")).isPresent()) {
                throw new ProviderException("the server dislikes \""
                        + box.note().get() + "\" with " + box.password().orElse(""));
            }
            var drawers = new TreeSet<Drawer>(Comparator.comparing(Drawer::slot).reversed());
            box.drawers()
                    .forEach(d -> drawers.add(new Drawer(
                            d.slot(), d.depth(), d.barcode().or(() -> Optional.of("#" + d.slot())))));
            boxes.put(
                    id,
                    new Box(
                            box.name(),
                            box.shelf(),
                            box.note(),
                            box.size(),
                            box.colour(),
                            box.ttl().map(ttl -> GoDuration.print(GoDuration.parse(ttl))),
                            box.recipe().map(recipe -> recipe.replace("33.333", "33.33")),
                            box.sealed(),
                            new TreeSet<>(box.tags()),
                            box.steps(),
                            box.labels(),
                            drawers,
                            box.lid(),
                            Optional.empty(),
                            Optional.empty(),
                            box.room().or(() -> Optional.of("attic")),
                            box.note().map(note -> note.toUpperCase(Locale.ROOT)),
                            Optional.of(7)));
        }
    }
}
