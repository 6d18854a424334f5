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
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A standard repository exists while some source file has it, enabled or not. */
final class StandardRepositories implements PlainLifecycle<StandardRepository> {
    private final Proxmox proxmox;

    StandardRepositories(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public String create(Create<StandardRepository> create) {
        StandardRepository.Choice choice = create.declared().choice();

        var sources = new Sources(proxmox, choice.node());
        StandardRepository live = sources.requireStandard(choice.handle());
        if (live.status().orElse(0) == 1) {
            return choice.id();
        }
        // Some releases append a second entry when asked to add one that is there.
        if (live.filePath().isPresent()) {
            sources.setEnabled(
                    new Repository.Place(
                            choice.node(), live.filePath().get(), live.index().orElseThrow()),
                    true);
        } else {
            sources.add(choice.handle());
        }

        return choice.id();
    }

    @Override
    public Optional<StandardRepository> read(Ref<StandardRepository> ref) {
        StandardRepository known = ref.known();
        var sources = new Sources(proxmox, known.choice().node());
        Optional<StandardRepository> live = sources.standard(known.choice().handle())
                .filter(found -> found.status().isPresent());
        if (live.isEmpty()) {
            sources.requireParsed(path -> true);
        }
        return live;
    }

    /** Every input replaces, so all that can be left to do is the read that follows a create. */
    @Override
    public void update(Update<StandardRepository> update) {
        update.observed(read(update.ref()).orElseThrow(update::gone));
    }

    @Override
    public List<Need> needs(Act act, StandardRepository repository, Look look) {
        return Demands.at("nodes/{nodeName}", proxmox, act, repository);
    }

    @Override
    public List<Address> addresses(Ref<StandardRepository> ref) {
        return List.of();
    }

    @Override
    public void delete(Ref<StandardRepository> ref) {
        StandardRepository.Choice choice = ref.known().choice();
        Operation.info(
                choice.node() + " keeps the repository " + choice.handle() + ", since the API cannot remove one");
    }

    @Override
    public Ref<StandardRepository> locate(Ref<StandardRepository> given) {
        String[] parts = given.id().split(",", -1);
        if (parts.length != 2) {
            throw new ProviderException("the ID must look like <node>,<handle>, as in pve,no-subscription");
        }
        return given.withId(new StandardRepository.Choice(parts[0], parts[1]).id())
                .with("node", parts[0])
                .with("handle", parts[1]);
    }

    @Override
    public List<Listed> list() {
        return proxmox.onlineNodes().stream()
                .flatMap(node -> new Sources(proxmox, node).standard().stream())
                .filter(repository -> repository.status().isPresent())
                .map(StandardRepository::choice)
                .map(choice -> new Listed(choice.node() + "," + choice.handle(), choice.node() + "-" + choice.handle()))
                .toList();
    }

    /** The installer sets these up. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return List.of();
    }
}
