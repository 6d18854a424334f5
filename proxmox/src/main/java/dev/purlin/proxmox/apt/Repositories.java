package dev.purlin.proxmox.apt;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The API can only switch a repository, so it exists before the resource and after it. */
final class Repositories implements PlainLifecycle<Repository> {
    private final Proxmox proxmox;

    Repositories(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public String create(Create<Repository> create) {
        Repository.Place place = create.declared().place();

        var sources = new Sources(proxmox, place.node());
        if (sources.require(place).enabled() != create.declared().enabled()) {
            sources.setEnabled(place, create.declared().enabled());
        }

        return place.id();
    }

    @Override
    public Optional<Repository> read(Ref<Repository> ref) {
        Repository.Place place = ref.known().place();
        return new Sources(proxmox, place.node()).at(place);
    }

    @Override
    public void update(Update<Repository> update) {
        Repository recorded = update.recorded();
        Repository.Place place = recorded.place();

        var sources = new Sources(proxmox, place.node());
        Repository live = sources.at(place).orElseThrow(update::gone);
        // An edit further up in the file puts another repository at this index.
        boolean same = live.uris().equals(recorded.uris()) && live.components().equals(recorded.components());
        if (!same && !update.resumes()) {
            update.overwrites(List.of(place.describe()));
        }
        boolean enabled = update.onto(live).enabled();
        if (enabled != live.enabled()) {
            sources.setEnabled(place, enabled);
        }
    }

    @Override
    public List<Need> needs(Act act, Repository repository, Look look) {
        return Demands.at("nodes/{nodeName}", proxmox, act, repository);
    }

    @Override
    public List<Address> addresses(Ref<Repository> ref) {
        return List.of();
    }

    @Override
    public void delete(Ref<Repository> ref) {
        Operation.info(ref.known().place().describe() + " stays as it is; Pulumi just stops managing it");
    }

    @Override
    public Ref<Repository> locate(Ref<Repository> given) {
        Matcher id = Pattern.compile("([^,]+),(/.+),(\\d{1,9})").matcher(given.id());
        if (!id.matches()) {
            throw new ProviderException(
                    "the ID must look like <node>,<filePath>,<index>, as in pve,/etc/apt/sources.list,0");
        }
        var place = new Repository.Place(id.group(1), id.group(2), Integer.parseInt(id.group(3)));
        return given.withId(place.id())
                .with("node", place.node())
                .with("filePath", place.filePath())
                .with("index", place.index());
    }

    @Override
    public List<Listed> list() {
        return proxmox.onlineNodes().stream()
                .flatMap(node -> new Sources(proxmox, node).all().stream())
                .map(Repository::place)
                .map(place -> new Listed(
                        importId(place),
                        place.node() + "-" + place.filePath().replaceAll(".*/", "") + "-" + place.index()))
                .toList();
    }

    /** Debian's and Proxmox's own come with a node. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        Set<String> foreign = proxmox.onlineNodes().stream()
                .flatMap(node -> new Sources(proxmox, node).all().stream())
                .filter(repository -> repository.uris().stream()
                        .anyMatch(uri -> !uri.matches("\\w+://[\\w.-]+\\.(debian\\.org|proxmox\\.com)(/.*)?")))
                .map(repository -> importId(repository.place()))
                .collect(Collectors.toSet());
        return uncovered.get().stream()
                .filter(object -> foreign.contains(object.importId()))
                .toList();
    }

    private static String importId(Repository.Place place) {
        return place.node() + "," + place.filePath() + "," + place.index();
    }
}
