package dev.purlin.proxmox.acme;

import dev.purlin.kit.Listed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;

@Doc("Lists the ACME accounts.")
record GetAccounts() {
    record Result(
            @Doc("Always `acme_accounts`.") String id,
            @Doc("The names, sorted.") List<String> accounts) {}

    static Result find(Proxmox proxmox) {
        return new Result(
                "acme_accounts",
                new AcmeAccounts(proxmox).list().stream().map(Listed::name).toList());
    }
}
