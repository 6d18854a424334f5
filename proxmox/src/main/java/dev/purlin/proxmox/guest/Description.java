package dev.purlin.proxmox.guest;

import dev.purlin.kit.format.Format;

/** A guest's description. Proxmox keeps neither its line ends nor the space around it. */
public final class Description implements Format {
    @Override
    public String canonical(String text) {
        return text.replace("\r\n", "\n").strip();
    }
}
