package dev.purlin.proxmox.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** With erasure coding, one resource is two pools: {@code <name>-data}, and the replicated {@code <name>-metadata}. */
final class CephPools extends Pools<CephPool> {
    private static final Section<CephPool> SECTION =
            Section.of(CephPool.class, "Ceph pool", "nodes/{nodeName}/ceph/pool");
    private static final String DATA = "-data";
    private static final String METADATA = "-metadata";
    private static final String[] REPLICATION = {"size", "min_size", "crush_rule"};

    CephPools(Proxmox proxmox) {
        super(proxmox, SECTION, "cephcreatepool");
    }

    @Override
    public void review(Optional<CephPool> recorded, CephPool pool, Problems problems) {
        super.review(recorded, pool, problems);
        recorded.ifPresent(old -> warnUnapplied(old, pool, problems, "addStorages"));
    }

    /** The pools that the resource stands for now, the one with the data first. */
    private List<String> pools(CephPool known) {
        Map<String, String> types = types(all(known));
        String name = known.name();
        if (types.containsKey(name)) {
            return List.of(name);
        }
        return known.erasureCoding().isPresent() || isPair(name, types)
                ? Stream.of(name + DATA, name + METADATA)
                        .filter(types::containsKey)
                        .toList()
                : List.of();
    }

    private static Map<String, String> types(Endpoint all) {
        return all.get()
                .valueStream()
                .collect(Collectors.toMap(
                        pool -> pool.path("pool_name").asText(),
                        pool -> pool.path("type").asText()));
    }

    private static boolean isPair(String name, Map<String, String> types) {
        return "erasure".equals(types.get(name + DATA)) && types.containsKey(name + METADATA);
    }

    @Override
    protected Optional<JsonNode> fetch(CephPool known) {
        return pools(known).stream()
                // A task that an earlier run left may take the pool away after it was listed.
                .flatMap(pool -> all(known).at(pool, "status").with("verbose", true).find().stream())
                .reduce((data, metadata) -> ((ObjectNode) data).setAll(((ObjectNode) metadata).retain(REPLICATION)));
    }

    /** Ceph never uses a pool's number twice. */
    @Override
    protected Optional<String> fingerprint(JsonNode json) {
        // An interrupted delete leaves the metadata pool alone, whose number is another.
        return Loose.text(json.path("id"))
                .filter(number -> !json.path("name").asText().endsWith(METADATA));
    }

    @Override
    protected CephPool decode(JsonNode json, CephPool known) {
        List<String> enabled = Loose.list(json.path("application_list"));
        Optional<String> application = known.application()
                .filter(enabled::contains)
                .or(() -> enabled.stream().sorted().findFirst());
        return Records.with(super.decode(json, known), "application", application);
    }

    @Override
    public void update(Update<CephPool> update) {
        awaitCreation(update);
        // The old node may be gone, which is a reason to name another.
        CephPool known = Records.with(
                identified(update.ref()), "nodeName", update.declared().nodeName());
        JsonNode json = fetch(known).filter(found -> isOwn(update.ref(), found)).orElseThrow(update::gone);
        CephPool live =
                Records.with(decode(json, known), "nodeName", update.recorded().nodeName());
        Params changes = updating(json, live, update).without("add_storages").blanking();
        for (String pool : pools(known)) {
            Params own = Params.none().and(changes);
            if (!pool.equals(known.name())) {
                own.without(pool.endsWith(METADATA) ? new String[] {"pg_num"} : REPLICATION);
            }
            if (!own.isEmpty()) {
                new Task(proxmox, all(known).at(pool).put(own)).await("updating the pool " + pool, TIMEOUT);
            }
        }
        update.reached(update.declared());
    }

    @Override
    public List<Address> addresses(Ref<CephPool> ref) {
        return List.of(Address.of("Ceph pool", identified(ref).name()));
    }

    @Override
    public void delete(Ref<CephPool> ref) {
        CephPool known = identified(ref);
        if (fetch(known).filter(found -> isOwn(ref, found)).isEmpty()) {
            return;
        }
        Params params = Params.of("force", known.forceDestroy())
                .set("remove_storages", known.removeStorages())
                .set("remove_ecprofile", known.removeEcprofile());
        for (String pool : pools(known)) {
            destroy(all(known).at(pool), pool, params, () -> types(all(known)).containsKey(pool));
        }
    }

    private Map<String, String> typesIfSetUp(String node) {
        try {
            return types(proxmox.at("nodes/{}/ceph/pool", node));
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.NOT_SET_UP)) {
                return Map.of();
            }
            throw e;
        }
    }

    /** Pools whose name starts with a dot are Ceph's own. */
    @Override
    public List<Listed> list() {
        String node = proxmox.onlineNodes().get(0);
        Map<String, String> types = typesIfSetUp(node);
        return types.keySet().stream()
                .filter(pool -> !pool.startsWith("."))
                .map(pool -> {
                    String stem = pool.replaceFirst("(" + DATA + "|" + METADATA + ")$", "");
                    return isPair(stem, types) ? stem : pool;
                })
                .distinct()
                .sorted()
                .map(name -> new Listed(node + "/" + name, name))
                .toList();
    }

    /** Proxmox names the storage that it adds after the pool. */
    @Override
    public List<Address> covers(Ref<CephPool> ref) {
        return Stream.concat(
                        addresses(ref).stream(),
                        ref.known().addStorages().filter(adds -> adds).stream()
                                .map(adds -> Address.of("storage", ref.known().name())))
                .toList();
    }
}
