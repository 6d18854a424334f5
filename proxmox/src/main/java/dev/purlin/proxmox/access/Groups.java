package dev.purlin.proxmox.access;

import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.List;

final class Groups extends Holders<Group> {
    private static final Section<Group> SECTION =
            Section.of(Group.class, "group", "access/groups", Section.Trait.BLANKS);

    Groups(Proxmox proxmox) {
        super(proxmox, SECTION, "group", Group::acls);
    }

    static Group.Found get(Proxmox proxmox, Group.Get query) {
        return Records.with(
                SECTION.get(proxmox, query, Group.Found.class),
                "acls",
                new Holder("group", query.groupId()).grants(proxmox));
    }

    static Group.All all(Proxmox proxmox) {
        List<Group> groups = SECTION.all(proxmox, Group.class);
        return new Group.All(
                "groups",
                groups.stream().map(Group::groupId).toList(),
                groups.stream().map(group -> group.comment().orElse("")).toList());
    }
}
