package dev.purlin.proxmox.access;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("Puts one guest or datastore in a pool. A guest that is in another pool is moved.")
@ImportId({"<poolId>/vm/<vmId>", "<poolId>/storage/<storageId>"})
public record Membership(
        @Doc("The pool.") @Key @Replaces String poolId,

        @Doc("The ID of the VM or container.") @Key @Replaces @Range(min = 100, max = 999_999_999)
        Optional<Integer> vmId,

        @Doc("The datastore.") @Key @Replaces @As(Name.class)
        Optional<String> storageId,

        @Doc("`vm` or `storage`.") @Output(stable = true) Optional<String> type)
        implements Checked {

    static Membership of(String pool, Pool.Member member) {
        Optional<String> storage = member.datastoreId().filter(name -> !name.isEmpty());
        return new Membership(
                pool, member.vmId().filter(id -> id > 0), storage, Optional.of(storage.isPresent() ? "storage" : "vm"));
    }

    @Override
    public void check(Problems problems) {
        if (isGuest() == storageId.filter(name -> !name.isEmpty()).isPresent()) {
            problems.add("vmId", "or storageId must be set, but not both", "storageId");
        }
    }

    boolean isGuest() {
        return vmId.orElse(0) > 0;
    }

    String member() {
        return isGuest() ? vmId.orElseThrow().toString() : storageId.orElse("");
    }

    String id() {
        return poolId + (isGuest() ? "/vm/" : "/storage/") + member();
    }
}
