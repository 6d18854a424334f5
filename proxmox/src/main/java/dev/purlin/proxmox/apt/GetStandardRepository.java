package dev.purlin.proxmox.apt;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads whether and where a node has one of Proxmox's own APT repositories.")
record GetStandardRepository(@Inline StandardRepository.Choice choice) {
    record Result(
            @Doc("The ID that a resource for it has.") String id,
            @Inline StandardRepository repository) {}

    static Result find(Proxmox proxmox, GetStandardRepository query) {
        StandardRepository.Choice choice = query.choice();
        return new Result(choice.id(), new Sources(proxmox, choice.node()).requireStandard(choice.handle()));
    }
}
