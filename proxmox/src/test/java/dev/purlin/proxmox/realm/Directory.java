package dev.purlin.proxmox.realm;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldif.LDIFException;
import java.net.InetSocketAddress;

/** An LDAP server with one person, for a real host to sync from. */
final class Directory implements AutoCloseable {
    static final String BASE = "dc=example";
    static final String USER = "ada";
    static final String EMAIL = "ada@example.com";

    private final InMemoryDirectoryServer server;

    Directory(InetSocketAddress address) throws LDAPException, LDIFException {
        var config = new InMemoryDirectoryServerConfig(BASE);
        config.setListenerConfigs(
                InMemoryListenerConfig.createLDAPConfig("ldap", address.getAddress(), address.getPort(), null));
        config.setSchema(null);
        server = new InMemoryDirectoryServer(config);
        server.add("dn: " + BASE, "objectClass: domain");
        server.add("dn: uid=" + USER + "," + BASE, "objectClass: person", "uid: " + USER, "email: " + EMAIL);
        server.startListening();
    }

    @Override
    public void close() {
        server.close();
    }
}
