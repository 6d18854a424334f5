package dev.purlin.proxmox.ssh;

/** A host and port, not yet resolved. */
record HostAndPort(String host, int port) {
    static final int SSH = 22;

    HostAndPort {
        host = host.replaceFirst("^\\[(.*)]$", "$1");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
