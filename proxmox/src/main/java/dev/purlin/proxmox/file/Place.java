package dev.purlin.proxmox.file;

import dev.purlin.kit.ProviderException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a file is. Its ID, such as {@code local:iso/debian.iso}, leaves the node out. */
record Place(String node, String datastore, String content, String name) {
    static final String IMPORT_ID = "<nodeName>/<datastoreId>:<contentType>/<fileName>";

    private static final Pattern ID = Pattern.compile("([^:/]+):([^/]+)/(.+)");

    static Place of(String node, String id) {
        Matcher parts = ID.matcher(id);
        if (node.isEmpty() || !parts.matches()) {
            throw new ProviderException("the ID must look like " + IMPORT_ID + ", as in pve1/local:iso/debian.iso");
        }
        return new Place(node, parts.group(1), parts.group(2), parts.group(3));
    }

    String id() {
        return datastore + ":" + content + "/" + name;
    }

    @Override
    public String toString() {
        return id() + " on node " + node;
    }
}
