package dev.purlin.proxmox.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Listed;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The sections of {@code storage.cfg}. Deleting one leaves its data where it is. */
class StorageSections<R extends Record> extends Sections<R> {
    StorageSections(Proxmox proxmox, Class<R> record, String type) {
        super(
                proxmox,
                Section.of(record, "storage", "storage", Section.Trait.DIGEST).typed(type));
    }

    static <R extends Record> Function<Proxmox, StorageSections<R>> of(Class<R> record, String type) {
        return proxmox -> new StorageSections<>(proxmox, record, type);
    }

    /** Proxmox brings {@code local} back whenever it is deleted. */
    @Override
    protected boolean isBuiltIn(JsonNode entry) {
        return section.nameIn(entry).equals("local");
    }

    /** The installer makes one of these. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return uncovered.get().stream()
                .filter(object -> !object.name().matches("local-(lvm|zfs|btrfs)"))
                .toList();
    }
}
