package dev.purlin.proxmox.node;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;

@Doc("Reads the entries of a node's `/etc/hosts`.")
record GetHosts(@Doc("The node.") String nodeName) {
    record Result(
            @Doc("The node's name, followed by `_hosts`.") String id,
            @Doc("The entries, in order.") List<Hosts.Entry> entries,
            @Doc("The address of each entry.") List<String> addresses,
            @Doc("The names of each entry.") List<List<String>> hostnames,
            @Doc("The SHA-1 digest of the file.") String digest) {}

    static Result find(Proxmox proxmox, GetHosts query) {
        var files = new HostsFiles(proxmox);
        return Records.with(
                Records.convert(files.read(query.nodeName()), Result.class), "id", files.id(query.nodeName()));
    }
}
