package dev.purlin.proxmox.vm.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.config.WantedValues;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** What the firmware tells the guest about the machine. */
public record Smbios(
        @Doc("The product family.") @Shared Optional<String> family,
        @Doc("The manufacturer.") @Shared Optional<String> manufacturer,
        @Doc("The product name.") @Shared Optional<String> product,
        @Doc("The serial number.") @Shared Optional<String> serial,
        @Doc("The stock-keeping unit.") @Shared Optional<String> sku,

        @Doc("The machine's UUID; by default a random one.") @Computed(optional = true) @As(PropertyString.Part.class)
        Optional<String> uuid,

        @Doc("The product version.") @Shared Optional<String> version)
        implements Checked {
    public static final String KEY = "smbios1";

    /** Of Proxmox's 512 characters, what the UUID and the mark of Base64 leave. */
    private static final int ROOM = 512 - "base64=1,uuid=".length() - 36;

    @Override
    public void check(Problems problems) {
        var lengths = new TreeMap<String, Integer>();
        texts().forEach((name, text) -> text.filter(own -> !own.isEmpty())
                .ifPresent(own -> lengths.put(name, ("," + name + "=" + encode(own)).length())));
        int total = lengths.values().stream().mapToInt(Integer::intValue).sum();
        if (total > ROOM) {
            problems.add(
                    Collections.max(lengths.entrySet(), Map.Entry.comparingByValue())
                            .getKey(),
                    "is too long: the texts take " + total + " characters once encoded; shorten them to " + ROOM);
        }
    }

    /** Every VM has a UUID, which alone is no reason to report the block. */
    public static Optional<Smbios> read(Config config, boolean known) {
        Options all = config.options(KEY);
        Function<String, Optional<String>> text =
                name -> all.text(name).map(value -> all.flag("base64", false) ? decode(value) : value);
        var smbios = new Smbios(
                text.apply("family"),
                text.apply("manufacturer"),
                text.apply("product"),
                text.apply("serial"),
                text.apply("sku"),
                all.text("uuid"),
                text.apply("version"));
        return Optional.of(smbios).filter(block -> known || block.hasTexts());
    }

    public void write(Settings out) {
        WantedValues smbios = out.device(KEY).offer("uuid", uuid).set("base64", hasTexts(), false);
        // Texts that are stored plainly must all be written again when one is encoded.
        Optional<Smbios> plain = read(out.live(), true)
                .filter(live -> equals(live) && !out.live().options(KEY).flag("base64", false));
        texts().forEach((name, text) -> smbios.set(name, plain.isPresent() ? text : text.map(Smbios::encode)));
        plain.ifPresent(unchanged -> smbios.set("base64", ""));
    }

    private Map<String, Optional<String>> texts() {
        return new TreeMap<>(Map.of(
                "family",
                family,
                "manufacturer",
                manufacturer,
                "product",
                product,
                "serial",
                serial,
                "sku",
                sku,
                "version",
                version));
    }

    private boolean hasTexts() {
        return texts().values().stream().anyMatch(text -> !text.orElse("").isEmpty());
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static String decode(String text) {
        try {
            return new String(Base64.getDecoder().decode(text), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
