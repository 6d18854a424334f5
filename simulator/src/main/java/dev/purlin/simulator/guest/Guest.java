package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A virtual machine or container. */
public final class Guest {
    private final int vmid;
    private final String type;
    private final ObjectNode config = Json.object();
    private final Map<Class<?>, Object> parts = new HashMap<>();
    private String node;
    private String status = "stopped";
    private @Nullable String pool;

    Guest(int vmid, String type, String node) {
        this.vmid = vmid;
        this.type = type;
        this.node = node;
    }

    public int vmid() {
        return vmid;
    }

    /** Either {@code qemu} or {@code lxc}. */
    public String type() {
        return type;
    }

    /** The live configuration. */
    public ObjectNode config() {
        return config;
    }

    /** Further state that a family keeps with the guest and that goes with it, such as pending changes or rules. */
    public <T> T part(Class<T> kind, Supplier<T> initial) {
        return kind.cast(parts.computeIfAbsent(kind, key -> initial.get()));
    }

    public String node() {
        return node;
    }

    public void moveTo(String target) {
        node = target;
    }

    public String status() {
        return status;
    }

    /** A paused guest counts as running. */
    public boolean running() {
        return !status.equals("stopped");
    }

    public boolean paused() {
        return status.equals("paused");
    }

    public void setStatus(String next) {
        status = next;
    }

    public Optional<String> pool() {
        return Optional.ofNullable(pool);
    }

    public void setPool(@Nullable String next) {
        pool = next;
    }

    public boolean isTemplate() {
        return config.path("template").asInt() == 1;
    }

    /** The file lock that guards the configuration, for {@code Locks.file}. */
    public String lockFile() {
        return isVm() ? "/var/lock/qemu-server/lock-" + vmid + ".conf" : "/run/lock/lxc/pve-config-" + vmid + ".lock";
    }

    /** Fails if the configuration has a {@code lock} key. */
    public void checkUnlocked() {
        ApiError.failIf(
                config.has("lock"),
                noun() + " is locked (" + config.path("lock").asText() + ")");
    }

    /** What messages call it: VM or CT. */
    public String noun() {
        return isVm() ? "VM" : "CT";
    }

    /** Its entry in {@code /cluster/resources} and in a pool. */
    public ObjectNode summary() {
        return Status.summary(this);
    }

    public boolean isVm() {
        return type.equals("qemu");
    }
}
