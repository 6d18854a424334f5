package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Params;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The keys and the few calls in which a VM and a container differ. */
public interface GuestDriver<R extends Record & GuestRecord<R>> {
    /** A request that makes a guest, and how to tell that guest from another with its ID if the reply is lost. */
    record Request(Params params, Predicate<JsonNode> marked) {
        /** For a request whose description may carry the mark. */
        public static Request marking(Params params, String description) {
            String marked = CreationMark.addedTo(description);
            return new Request(
                    params.set("description", marked),
                    made -> made.path("description").asText().strip().equals(marked));
        }
    }

    GuestKind kind();

    /** The random values that each new guest gets. */
    List<String> identifiers(Guests.Found found);

    /** The settings that an import finds and the resource has no property for. */
    List<String> unmanaged(R live, Guests.Found found);

    /** The record with the devices that the program names for the first time, as the guest has them. */
    default R widen(R recorded, R declared, Supplier<Optional<Guests.Found>> live) {
        return recorded;
    }

    /** Changed properties that need a replacement, besides the ID and the node. */
    default Set<String> replaces(R recorded, R declared) {
        return Set.of();
    }

    /** Reviews a new guest, whose source may be yet to be made. */
    void reviewNew(R declared, Optional<Guests.Found> source, Problems problems);

    /** The keys of a guest that is made from nothing. */
    Params initial(R declared);

    /** What a record says of each key of this configuration, in any form that can be compared. */
    Map<String, ?> keys(R resource, Guests.Found found);

    /** Adds what it takes to use a key with this value in this way. */
    void need(GuestNeeds needs, GuestNeeds.Use use, String key, String value);

    /** Privileges on the guest without which some outputs stay empty. */
    default List<String> readingPrivileges(R known) {
        return List.of();
    }

    /** The volumes that are destroyed with the guest. */
    List<String> ownVolumes(Guests.Found found);

    /** What is known of a new guest before it is read. */
    default R expected(R declared) {
        return declared;
    }

    Request creating(R declared, int id);

    Request cloning(R declared, Guests.Found source);

    /** The storages that hold the guest's volumes, if a clone can be made straight onto another node. */
    default Optional<List<String>> storagesToCloneAcross(Guests.Found source) {
        return Optional.empty();
    }

    /** What is left to do to a guest that has just been made. */
    Changes<R> finishing(Create<R> create, GuestEditor editor);

    Changes<R> updating(Update<R> update, GuestEditor editor, Detached detached);

    /** Whether another node means a migration, and not a replacement. */
    boolean migrates(R declared);

    /** Stops a running guest that is about to be destroyed. */
    void stopForGood(R known, Guests.Found found);
}
