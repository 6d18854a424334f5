package dev.purlin.proxmox.format;

/** A text that Proxmox percent-encodes into a file. It loses the spaces around it, and 0 counts as none. */
public class Escaped extends Trimmed {
    @Override
    public String canonical(String text) {
        String trimmed = super.canonical(text);
        return trimmed.equals("0") ? "" : trimmed;
    }
}
