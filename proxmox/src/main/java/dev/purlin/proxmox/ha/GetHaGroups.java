package dev.purlin.proxmox.ha;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;

@Doc("Lists the HA groups. A cluster that has rules in their place has none.")
record GetHaGroups() {

    record Result(
            @Doc("Always `hagroups`.") String id,
            @Doc("The groups' names, sorted.") List<String> groupIds) {}

    static Result find(Proxmox proxmox) {
        return new Result("hagroups", HaGroups.names(proxmox).orElse(List.of()));
    }
}
