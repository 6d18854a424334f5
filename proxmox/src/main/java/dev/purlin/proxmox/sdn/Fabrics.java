package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fabrics and what belongs to them, all of which came with Proxmox VE 9. */
class Fabrics<R extends Record & Exclusive<R>> extends SdnSections<R> {
    private static final int SINCE = 9;

    @Doc("Reads a fabric of this kind, with its edits that are not yet applied. Needs Proxmox VE 9.")
    record Get(@Doc("The fabric's name.") String id) {}

    Fabrics(Proxmox proxmox, Section<R> section) {
        super(proxmox, section);
    }

    static <T extends Record> Section<T> section(Class<T> record, String noun, String path, String protocol) {
        return Section.of(
                        record,
                        noun,
                        "cluster/sdn/fabrics/" + path,
                        Section.Trait.DIGEST,
                        Section.Trait.DELETE_ARRAY,
                        Section.Trait.TYPE_ON_UPDATE)
                .typed("protocol", protocol)
                .since(String.valueOf(SINCE));
    }

    /** For a pair of properties, one for each IP version, of which at least one must be set. */
    static void checkVersions(
            Problems problems, String name4, Optional<String> four, String name6, Optional<String> six) {
        Network.checkVersion(problems, name4, four, 4);
        Network.checkVersion(problems, name6, six, 6);
        if (four.orElse("").isEmpty() && six.orElse("").isEmpty()) {
            problems.add(name4, "is missing; set it, " + name6 + " or both", name6);
        }
    }

    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        if (recorded.isEmpty() && !supported()) {
            throw new ProviderException("SDN fabrics need Proxmox VE " + SINCE + " or newer");
        }
        super.review(recorded, declared, problems);
    }

    /** The API has no way to take a prefix away. */
    @Override
    public Set<String> replaces(R recorded, R declared) {
        Value before = Records.toValue(recorded);
        Value after = Records.toValue(declared);
        return Stream.of("ipPrefix", "ip6Prefix")
                .filter(prefix -> !before.get(prefix).text().isEmpty()
                        && after.get(prefix).isNull())
                .collect(Collectors.toSet());
    }

    @Override
    public List<Listed> list() {
        return supported() ? super.list() : List.of();
    }

    final boolean supported() {
        return proxmox.isAtLeast(SINCE, 0);
    }
}
