package dev.purlin.proxmox.guest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.purlin.kit.Operation;
import dev.purlin.kit.request.Wait;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Restarts that take turns, and changes that are taken back. */
class RestartsTest {
    private static final List<Integer> MEMBERS = List.of(201, 202, 203);
    private static final String TAGGED = "tags: ['etcd'], ";

    @RegisterExtension
    final Cluster cluster = Either.cluster();

    private List<Managed> members(Plugin plugin, Either kind, String more) {
        return MEMBERS.stream()
                .map(id -> {
                    Managed guest = plugin.resource(kind.token, "m" + id);
                    guest.up(kind.inputs(id, TAGGED + more));
                    return guest;
                })
                .toList();
    }

    /** Updates all at once, and gives each one's error. */
    private static List<String> upTogether(List<Managed> guests, IntFunction<String> inputs) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            return guests.stream()
                    .map(guest -> CompletableFuture.supplyAsync(
                            () -> Optional.ofNullable(
                                            catchThrowable(() -> guest.up(inputs.apply(Integer.parseInt(guest.id())))))
                                    .map(Throwable::getMessage)
                                    .orElse(""),
                            threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }

    /** The guest of each write since then, without repeats in a row. */
    private List<String> writtenSince(int writes) {
        var ids = new ArrayList<String>();
        cluster.writes().stream()
                .skip(writes)
                .map(write -> write.path().split("/", -1)[4])
                .forEach(id -> {
                    if (!id.equals(Iterables.getLast(ids, ""))) {
                        ids.add(id);
                    }
                });
        return ids;
    }

    @ParameterizedTest
    @EnumSource
    void guestsThatShareATagGoOneAtATime(Either kind) {
        Plugin plugin = cluster.with("PURLIN_RESTART_GROUPS", "web, ETCD")
                .with("PURLIN_RESTART_SETTLE", "20s")
                .plugin();
        plugin.clock.hurry();
        List<Managed> guests = members(plugin, kind, "");
        guests.get(0).preview(kind.inputs(201, TAGGED + kind.cold()));
        assertThat(plugin.said()).contains(kind.noun + " 201 will take turns with the other guests tagged etcd");
        int writes = cluster.writes().size();

        assertThat(upTogether(guests, id -> kind.inputs(id, TAGGED + kind.cold())))
                .containsOnly("");

        assertThat(writtenSince(writes)).containsExactlyInAnyOrder("201", "202", "203");
        assertThat(plugin.logged(Operation.Level.STATUS)).anyMatch(line -> line.contains("201 settle (1"));
    }

    @Test
    void theNextWaitsForTheAgentAndAnUnrelatedGuestDoesNot() {
        String agent = "agent: {enabled: true, waitForIp: {disabled: true}}, ";
        Plugin plugin = cluster.plugin("{restartGroups: 'etcd'}");
        List<Managed> guests = members(plugin, Either.VM, agent);
        Managed other = plugin.create(Either.VM.token, Either.VM.inputs(300, ""));
        cluster.simulator().edit(GuestControls.class, GuestControls::noAgent);
        int writes = cluster.writes().size();

        CompletableFuture<List<String>> group = CompletableFuture.supplyAsync(() ->
                upTogether(guests, id -> Either.VM.inputs(id, TAGGED + agent + Either.VM.cold())));
        new Wait(Duration.ofSeconds(30), "")
                .require(() -> !cluster.requests("POST", ".*/ping").isEmpty(), "no agent was asked");
        other.up(Either.VM.inputs(300, Either.VM.cold()));
        assertThat(Set.copyOf(writtenSince(writes))).hasSize(2).contains("300");

        cluster.simulator().edit(GuestControls.class, controls -> controls.delayAgent(0));
        assertThat(group.join()).containsOnly("");
    }

    @ParameterizedTest
    @EnumSource
    void whenOneDoesNotComeBackTheOthersAreLeftAlone(Either kind) {
        List<Managed> guests = members(cluster.plugin("{restartGroups: 'etcd'}"), kind, "");
        int writes = cluster.writes().size();
        cluster.faults().failTask(kind.tasks + "start", "cannot allocate memory");

        List<String> errors = upTogether(guests, id -> kind.inputs(id, TAGGED + kind.cold()));

        assertThat(errors)
                .filteredOn(error -> error.contains("is left alone, since"))
                .hasSize(2);
        assertThat(writtenSince(writes)).hasSize(1);
        assertThat(MEMBERS).allMatch(id -> kind.runs(cluster, id));
    }

    @Test
    void aSettlingTimeThatIsNoDurationIsNamed() {
        assertThatThrownBy(() -> cluster.with("PURLIN_RESTART_SETTLE", "30").plugin())
                .hasMessageContaining("restartSettle (or PURLIN_RESTART_SETTLE) must");
    }

    @ParameterizedTest
    @EnumSource
    void aChangeWithWhichTheGuestCannotStartIsTakenBack(Either kind) {
        String old = kind.inputs(200, kind.data("size: 2") + "description: 'old'");
        String changed = kind.inputs(200, kind.cold() + "tags: ['new']");
        Managed guest = cluster.plugin().create(kind.token, old);
        JsonNode before = kind.config(cluster, 200);
        cluster.faults().failTask(kind.tasks + "start", "cannot allocate memory");

        assertThatThrownBy(() -> guest.up(changed))
                .hasMessageContainingAll("cannot allocate memory", "runs with its earlier configuration again");

        assertThat(kind.runs(cluster, 200)).isTrue();
        assertThat(Maps.filterKeys(Volumes.keysOf(kind.config(cluster, 200)), key -> !key.equals("digest")))
                .isEqualTo(Maps.filterKeys(Volumes.keysOf(before), key -> !key.equals("digest")));
        assertThat(guest.preview(old).changes()).isEmpty();
        guest.up(changed);
        Either.settled(guest, changed);
    }

    @Test
    void whatGoesBackIsWhatTheVmWasRunningWithAndAMovedDiskStaysMoved() {
        Either kind = Either.VM;
        String broken = "cpu: {cores: 2, hotplugged: 8}, ";
        Managed vm = cluster.plugin().create(kind.token, kind.inputs(200, "agent: {enabled: true}"));
        vm.up(kind.inputs(200, "agent: {enabled: true}, rebootAfterUpdate: false, " + broken));

        assertThatThrownBy(() -> vm.up(kind.inputs(200, "agent: {enabled: true}, " + broken + kind.rootOn("tank"))))
                .hasMessageContainingAll("maxcpus", "earlier configuration");

        assertThat(kind.runs(cluster, 200)).isTrue();
        assertThat(kind.config(cluster, 200).has("vcpus")).isFalse();
        assertThat(vm.output("disks[0].datastoreId").text()).isEqualTo("tank");
    }

    @Test
    void aContainerMigratesWhenItOrTheSettingSaysSoAndGoesBackIfItCannotStartThere() {
        Either kind = Either.CONTAINER;
        Managed container = cluster.plugin().create(kind.token, kind.inputs(200, ""));
        String moved = kind.inputs(200, "nodeName: 'pve2'");
        assertThat(container.preview(moved).replaces()).isTrue();
        Plugin migrating = cluster.with("PURLIN_MIGRATE_CONTAINERS", "true").plugin();
        assertThat(container.in(migrating).preview(moved).replaces()).isFalse();
        assertThat(migrating.warnings())
                .containsExactly(
                        "container 200 is restarted to change nodeName",
                        "container 200 will be migrated from pve1 to pve2");
        assertThat(container
                        .in(migrating)
                        .preview(kind.inputs(200, "nodeName: 'pve2', migrate: false"))
                        .replaces())
                .isTrue();

        String asked = kind.inputs(200, "nodeName: 'pve2', migrate: true, " + kind.rootOn("tank"));
        cluster.faults().failTask("vzstart", "no such device");
        assertThatThrownBy(() -> container.up(asked)).hasMessageContaining("no such device");
        assertThat(kind.runs(cluster, 200)).isTrue();

        assertThat(container.up(asked).replaces()).isFalse();
        cluster.api.assertHolds("/nodes/pve2/lxc/200/status/current", "{status: 'running'}");
        Either.settled(container, asked);
    }
}
