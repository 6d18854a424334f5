package dev.purlin.proxmox.acme;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

@Doc("Reads an ACME account. Only `root@pam`, logged in with a password, may do so.")
record GetAccount(
        @Doc("The account's name; `default` if unset.") Optional<String> name) {
    record Result(
            @Doc("The account's name.") String id,
            @Doc("What the authority holds.") Details account,
            @Doc("The URL of the authority's directory.") String directory,
            @Doc("The account's URL at the authority.") String location,

            @Doc("The URL of the terms of service that were agreed to.")
            String tos) {}

    record Details(
            @Doc("The contacts, as `mailto:` URLs.") @Param(value = "contact", repeated = true)
            List<String> contacts,

            @Doc("When the account was registered.") @Param("createdAt")
            String createdAt,

            @Doc("`valid`, `deactivated` or `revoked`.") String status) {}

    static Result find(Proxmox proxmox, GetAccount query) {
        String name = query.name().filter(given -> !given.isEmpty()).orElse("default");
        return AcmeAccounts.SECTION.get(proxmox, new GetAccount(Optional.of(name)), Result.class);
    }
}
