package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Listed;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Section.Trait;
import dev.purlin.proxmox.client.Sections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class Roles extends Sections<Role> {
    private static final Section<Role> SECTION =
            Section.of(Role.class, "role", "access/roles", Trait.BLANKS, Trait.READ_FROM_LIST);

    private record Entry(@Inline Role role, boolean special) {}

    Roles(Proxmox proxmox) {
        super(proxmox, SECTION);
    }

    static Role.Found get(Proxmox proxmox, Role.Get query) {
        return SECTION.get(proxmox, query, Role.Found.class);
    }

    static Role.All all(Proxmox proxmox) {
        List<Entry> entries = SECTION.all(proxmox, Entry.class);
        return new Role.All(
                "roles",
                entries.stream().map(entry -> entry.role().roleId()).toList(),
                entries.stream().map(entry -> entry.role().privileges()).toList(),
                entries.stream().map(Entry::special).toList());
    }

    @Override
    public List<Address> provides(Role role, boolean isNew) {
        return Stream.concat(
                        super.provides(role, isNew).stream(),
                        Stream.of(Privilege.ANYONES).filter(more -> !isNew))
                .toList();
    }

    @Override
    public List<Effect> reviewAccess(Change<Role> change) {
        return AccessReview.of(proxmox, change);
    }

    @Override
    protected boolean isBuiltIn(JsonNode entry) {
        return Loose.flag(entry.path("special"));
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        List<String> own = Holder.callersGrants(proxmox).stream()
                .map(entry -> entry.getValue().roleId())
                .toList();
        return uncovered.get().stream()
                .filter(role -> !own.contains(role.importId()))
                .toList();
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }
}
