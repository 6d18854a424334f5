package dev.purlin.proxmox.guest;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Brings back a guest that an update took down and then failed on. One that cannot start as it is gets the
 * configuration that it was running with.
 *
 * @param earlier that configuration
 * @param leftOff is called if the guest may stay off, though the program wants it running
 */
record Recovery(GuestEditor editor, Changes<?> changes, Map<String, String> earlier, Runnable leftOff) {
    /** Proxmox writes these by itself, or never shows them. */
    private static final Pattern UNWRITTEN =
            Pattern.compile("digest|lock|meta|parent|template|lxc|cipassword|unused\\d+");

    void after(ProviderException failure) {
        if (!editor.hasInterrupted()) {
            return;
        }
        boolean takenBack;
        try {
            takenBack = !editor.guest().isRunning() && !starts(failure);
            if (takenBack) {
                takeBack();
            }
        } catch (ProviderException e) {
            String mend = "start it yourself";
            if (changes.target().power() == Power.RUNNING) {
                leftOff.run();
                mend = "the next `pulumi up` starts it";
            }
            throw new ProviderException(
                    failure.getMessage() + "\n" + editor.guest()
                            + " was shut down for this update and may still be off; " + mend,
                    e);
        }
        if (takenBack) {
            throw new ProviderException(
                    failure.getMessage() + "\n" + editor.guest()
                            + " could not start with the change, so it runs with its earlier configuration again",
                    failure);
        }
    }

    /** A start that may still be going on is no proof that the change is at fault. */
    private boolean starts(ProviderException failure) {
        if (editor.hasFailedToStart() && !RequestFailure.isUncertain(failure)) {
            return false;
        }
        try {
            editor.start();
            return true;
        } catch (ProxmoxException e) {
            if (RequestFailure.isUncertain(e)) {
                throw e;
            }
            return false;
        }
    }

    private void takeBack() {
        Operation.status("putting back the configuration of " + editor.guest());
        String home = editor.found().guest().node();
        if (!home.equals(editor.guest().node())) {
            editor.migrate(home, changes.migrationBack());
        }
        editor.forget();
        Params removals = Params.none();
        Sets.difference(present().keySet(), earlier.keySet()).forEach(removals::unset);
        write(removals);
        // Adding a device can change the boot order, which the second round mends.
        write(differences());
        write(differences()
                .without(earlier.keySet().stream()
                        .filter(key -> !key.equals("boot"))
                        .toArray(String[]::new)));
        changes.takeBack();
        editor.start();
    }

    private Map<String, String> present() {
        return Maps.filterKeys(
                Volumes.keysOf(editor.config()), UNWRITTEN.asMatchPredicate().negate()::test);
    }

    private Params differences() {
        Map<String, String> present = present();
        Params params = Params.none();
        Maps.filterKeys(earlier, UNWRITTEN.asMatchPredicate().negate()::test).forEach((key, value) -> {
            String wanted = Volumes.isKey(key) ? withPresentVolume(value, present.getOrDefault(key, "")) : value;
            if (!wanted.equals(present.get(key))) {
                params.set(key, wanted);
            }
        });
        return params;
    }

    /** A volume that was moved or grown stays so, and a cloud-init volume that was destroyed is made anew. */
    private String withPresentVolume(String drive, String inSlot) {
        String id = Volumes.id(drive);
        String bare = editor.guest().kind() == GuestKind.VM ? "file" : "volume";
        PropertyString options = PropertyString.parse(drive, bare);
        boolean gone = Volumes.isOwn(id, editor.guest().id())
                && Volumes.keysOf(editor.config()).values().stream()
                        .map(Volumes::id)
                        .noneMatch(id::equals);
        if (gone && id.contains("cloudinit")) {
            return options.set(bare, id.replaceFirst(":.*", ":cloudinit"))
                    .remove("size")
                    .toString();
        }
        if (!inSlot.isEmpty() && (gone || Volumes.id(inSlot).equals(id))) {
            PropertyString now = PropertyString.parse(inSlot, bare);
            Stream.of(bare, "size", "format").forEach(name -> options.set(name, now.get(name)));
        }
        return options.toString();
    }

    private void write(Params params) {
        if (!params.isEmpty()) {
            editor.guest().at("config").put(editor.guarded(params));
        }
    }
}
