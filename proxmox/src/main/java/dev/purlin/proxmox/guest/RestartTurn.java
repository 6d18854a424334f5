package dev.purlin.proxmox.guest;

import com.google.common.collect.Sets;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Step;
import dev.purlin.kit.Turn;
import dev.purlin.kit.Update;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.request.Wait;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.ProxmoxSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Has the guests of a restart group go down one at a time, and leaves the rest alone once one has not come back. */
final class RestartTurn {
    private static final Duration USUAL_AGENT_TIME = Duration.ofMinutes(15);

    private final GuestEditor editor;
    private final GuestRecord<?> target;
    private final Update<?> update;
    private final SortedSet<String> groups;
    private final List<Turn> held = new ArrayList<>();
    private boolean back;

    /** The guest is in the groups of the tags that it has, and of those that it gets. */
    RestartTurn(GuestEditor editor, Changes<?> changes, Update<?> update) {
        this.editor = editor;
        this.target = changes.target();
        this.update = update;
        String tags = editor.found().config().path("tags").asText() + ";"
                + changes.written().get("tags").orElse("");
        this.groups =
                new TreeSet<>(Sets.intersection(names(settings().restartGroups().orElse("")), names(tags)));
    }

    private static Set<String> names(String text) {
        return Tag.split(text.toLowerCase(Locale.ROOT));
    }

    private ProxmoxSettings settings() {
        return editor.guest().proxmox().settings();
    }

    /** A restart that is foreseen waits before the first write; any other, before the guest goes down. */
    Plan around(Plan plan) {
        if (groups.isEmpty() || plan.steps().isEmpty()) {
            return plan;
        }
        editor.beforeInterrupting(this::take);
        String others = " with the other guests tagged " + String.join(" or ", groups);
        List<Step> first = plan.causes(Effect.Kind.RESTARTS, Effect.Kind.STOPS)
                ? List.of(Step.of("waiting to take turns" + others, this::take)
                        .causing(List.of(Effect.Kind.PROTECTS.saying(editor.guest() + " will take turns" + others))))
                : List.of();
        return plan.between(first, List.of(Step.of("waiting until " + editor.guest() + " is ready", this::awaitReady)))
                .onFailure(plan.onFailure().andThen(failure -> {
                    // The plan is made again, and the guest is running meanwhile.
                    if (failure instanceof RequestFailure lost && lost.fate() == RequestFailure.Fate.STALE) {
                        awaitReady();
                    }
                }))
                .always(this::end);
    }

    /** Always in the order of the names, so that no two guests wait for each other. */
    private void take() {
        for (String group : held.isEmpty() ? groups : Set.<String>of()) {
            Turn turn = update.awaitTurn("restart group " + group);
            held.add(turn);
            turn.calledOff().ifPresent(reason -> {
                throw new ProviderException(editor.guest() + " is left alone, since " + reason + " and both are tagged "
                        + group + "; see to that one, and deploy again");
            });
        }
    }

    private void awaitReady() {
        Guest guest = editor.guest();
        if (editor.hasInterrupted() && target.power().letsRun()) {
            awaitAgent(guest);
            Duration settling =
                    settings().restartSettle().map(GoDuration::parse).orElse(Duration.ZERO);
            if (new Wait(settling, "letting " + guest + " settle").until(() -> !guest.isRunning())) {
                throw new ProviderException(guest + " has stopped again after its restart");
            }
        }
        back = true;
    }

    private void awaitAgent(Guest guest) {
        if (PropertyString.parse(editor.config().path("agent"), "enabled")
                .get("enabled")
                .filter(Loose::flag)
                .isEmpty()) {
            return;
        }
        Duration limit = target.agentTime().orElse(USUAL_AGENT_TIME);
        try {
            new Wait(limit, "waiting for the agent of " + guest)
                    .require(
                            guest::answersPing,
                            "the agent of " + guest + " has not answered within " + GoDuration.print(limit)
                                    + " of its restart");
        } catch (ProxmoxException denied) {
            Operation.warn("the next guest does not wait for the agent of " + guest + ": " + denied.getMessage());
        }
    }

    private void end() {
        Optional<String> reason = Optional.of(editor.guest() + " did not come back from its update")
                .filter(text -> editor.hasInterrupted() && !back);
        held.forEach(turn -> turn.end(reason));
        held.clear();
    }
}
