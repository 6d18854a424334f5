package dev.purlin.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A simulator of its own for each test, with short ways to call the routes of one kind of guest. */
abstract class GuestSuite {
    final Simulator pve = Simulator.start();
    private final String base;

    GuestSuite(String type) {
        base = "/nodes/pve1/" + type;
    }

    @AfterEach
    void stop() {
        pve.close();
    }

    /** Each parameter is written {@code name value}. */
    JsonNode call(String method, String path, String... parameters) {
        return pve.call(
                method,
                base + path,
                Stream.of(parameters)
                        .map(pair -> pair.split(" ", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    String option(int vmid, String key) {
        return call("GET", "/" + vmid + "/config").path(key).asText();
    }

    String current(int vmid, String key) {
        return call("GET", "/" + vmid + "/config", "current 1").path(key).asText();
    }

    List<String> disks() {
        return pve.inspect(
                Storages.class,
                storages -> storages.volumes().stream()
                        .filter(volume -> volume.owner() != 0)
                        .map(Volume::volid)
                        .toList());
    }

    /** The log of the newest task. */
    String log() {
        return pve.inspect(
                Tasks.class,
                tasks -> String.join(
                        "\n", tasks.all().get(tasks.all().size() - 1).lines()));
    }

    /** The node and status of a guest. */
    String place(int vmid) {
        return pve.inspect(
                Guests.class,
                guests -> guests.find(vmid)
                        .map(guest -> guest.node() + " " + guest.status())
                        .orElseThrow());
    }

    void addZfs() {
        pve.edit(
                Storages.class,
                storages -> storages.config().put("tank", Json.object("type", "zfspool", "content", "images,rootdir")));
    }
}
