/** The forms of text that several families check and compare alike. */
@NullMarked
package dev.purlin.proxmox.format;

import org.jspecify.annotations.NullMarked;
