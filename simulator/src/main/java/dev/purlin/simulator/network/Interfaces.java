package dev.purlin.simulator.network;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Each node's {@code /etc/network/interfaces}, and the staged copy that the API edits. */
public final class Interfaces {
    private final Map<String, InterfacesFile> active = new HashMap<>();
    private final Map<String, InterfacesFile> staged = new HashMap<>();

    /** Activates whatever is staged on the node, as its reload task does. */
    public void reload(String node) {
        active.put(node, shown(node));
        staged.remove(node);
    }

    /** The interface as the node runs it. An edit to the result is an edit to the file by hand. */
    public Optional<ObjectNode> running(String node, String name) {
        return Optional.ofNullable(active(node).stanzas.get(name));
    }

    /** The staged file if there is one, which is what every read shows. */
    InterfacesFile shown(String node) {
        return staged.getOrDefault(node, active(node));
    }

    void stage(String node, Consumer<Map<String, ObjectNode>> edit) {
        staged.put(node, shown(node).edited(edit));
    }

    void revert(String node) {
        staged.remove(node);
    }

    /** What is staged, as a unified diff with one hunk; empty if the files are the same. */
    String changes(String node) {
        List<String> before = active(node).lines();
        List<String> after = shown(node).lines();
        if (before.equals(after)) {
            return "";
        }
        var diff = new StringJoiner("\n", "", "\n")
                .add("--- /etc/network/interfaces")
                .add("+++ /etc/network/interfaces.new")
                .add("@@ -1," + before.size() + " +1," + after.size() + " @@");
        var names = new TreeSet<>(active(node).stanzas.keySet());
        names.addAll(shown(node).stanzas.keySet());
        for (String name : names) {
            List<String> old = active(node).lines(name);
            List<String> now = shown(node).lines(name);
            if (!old.equals(now)) {
                old.forEach(line -> diff.add("-" + line));
            }
            now.forEach(line -> diff.add((old.equals(now) ? " " : "+") + line));
        }
        return diff.toString();
    }

    private InterfacesFile active(String node) {
        return active.computeIfAbsent(node, InterfacesFile::installed);
    }
}
