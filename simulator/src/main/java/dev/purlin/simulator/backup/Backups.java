package dev.purlin.simulator.backup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.content.BackupIndex;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is known of each backup besides its name and size. */
public final class Backups implements BackupIndex {
    static final DateTimeFormatter FILE_TIME =
            DateTimeFormatter.ofPattern("uuuu_MM_dd-HH_mm_ss").withZone(ZoneOffset.UTC);

    private static final Pattern FILE =
            Pattern.compile("backup/vzdump-(qemu|lxc)-\\d+-(\\d{4}_\\d\\d_\\d\\d-\\d\\d_\\d\\d_\\d\\d)\\.[\\w.]+");
    private static final Pattern ON_SERVER = Pattern.compile("backup/(vm|ct)/\\d+/(.+Z)");

    /** What the name of a backup says, if it is a standard one. */
    record Name(String type, long time) {}

    private record Place(String node, String volid) {
        static Place of(Volume volume) {
            return new Place(volume.node(), volume.volid());
        }
    }

    private final Storages storages;
    private final Map<Place, Archive> archives = new HashMap<>();
    private final Map<Place, ObjectNode> attributes = new HashMap<>();

    Backups(Cluster cluster) {
        storages = cluster.part(Storages.class);
    }

    /** What the backup holds. Fails if it is missing, or is a file that no backup made. */
    public Archive open(String node, String volid) {
        storages.on(node, volid.replaceFirst(":.*", ""));
        Volume volume =
                ApiError.found(storages.find(node, volid).orElse(null), "volume '" + volid + "' does not exist");
        return ApiError.found(
                archives.get(Place.of(volume)), "ERROR: couldn't determine archive info from '" + volid + "'");
    }

    /** Whether a backup made it, so that it is no file in a mounted folder. */
    @Override
    public boolean made(Volume volume) {
        return archives.containsKey(Place.of(volume));
    }

    /** Its {@code notes} and {@code protected}, where they are set. */
    @Override
    public ObjectNode attributes(Volume volume) {
        return attributes.getOrDefault(Place.of(volume), Json.object()).deepCopy();
    }

    /** What a listing adds for a backup; nothing for other content. */
    @Override
    public ObjectNode listed(Volume volume) {
        ObjectNode listed = attributes(volume);
        if (volume.content().equals("backup")) {
            listed.put("subtype", name(volume).map(Name::type).orElse("unknown"));
            name(volume).ifPresent(name -> listed.put("ctime", name.time()));
        }
        return listed;
    }

    /** Forgets a volume that is being removed, unless it is protected. */
    @Override
    public void release(Volume volume) {
        ApiError.failIf(
                isProtected(volume),
                "cannot remove protected volume '" + volume.name() + "' on '" + volume.storage() + "'");
        archives.remove(Place.of(volume));
        attributes.remove(Place.of(volume));
    }

    static Optional<Name> name(Volume volume) {
        Matcher file = FILE.matcher(volume.name());
        Matcher onServer = ON_SERVER.matcher(volume.name());
        if (file.matches()) {
            return Optional.of(new Name(
                    file.group(1), FILE_TIME.parse(file.group(2), Instant::from).getEpochSecond()));
        }
        return onServer.matches()
                ? Optional.of(new Name(
                        onServer.group(1).equals("vm") ? "qemu" : "lxc",
                        Instant.parse(onServer.group(2)).getEpochSecond()))
                : Optional.empty();
    }

    Volume add(Volume volume, Archive archive) {
        Volume stored = storages.put(volume);
        archives.put(Place.of(stored), archive);
        return stored;
    }

    List<Volume> on(String node, String storage) {
        return storages.volumes(node, storage).stream()
                .filter(volume -> volume.content().equals("backup"))
                .toList();
    }

    boolean isProtected(Volume volume) {
        return attributes(volume).has("protected");
    }

    void setNotes(Volume volume, String notes) {
        ApiError.failIf(!volume.content().equals("backup"), "only backups can have notes");
        set(volume, "notes", notes.isEmpty() ? null : notes);
    }

    void protect(Call call, Volume volume, boolean on) {
        ApiError.failIf(!volume.content().equals("backup"), "only backups support attribute 'protected'");
        if (on && !isProtected(volume)) {
            checkMayProtect(call, volume.storage(), volume.owner());
        }
        set(volume, "protected", on ? 1 : null);
    }

    void checkMayProtect(Call call, String storage, int vmid) {
        int most = storages.config()
                .get(storage)
                .path("max-protected-backups")
                .asInt(call.can("/storage/" + storage, "Datastore.Allocate") ? -1 : 5);
        long kept = on(call.node(), storage).stream()
                .filter(other -> other.owner() == vmid && isProtected(other))
                .count();
        ApiError.failIf(
                most >= 0 && kept >= most,
                "The number of protected backups per guest is limited to " + most + " on storage '" + storage + "'");
    }

    private void set(Volume volume, String key, @Nullable Object value) {
        ObjectNode own = attributes.computeIfAbsent(Place.of(volume), place -> Json.object());
        own.remove(key);
        own.setAll(Json.object(key, value));
    }
}
