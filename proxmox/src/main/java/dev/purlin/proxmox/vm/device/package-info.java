/** One record for each kind of device. It reads itself from a configuration and writes itself into settings. */
@NullMarked
package dev.purlin.proxmox.vm.device;

import org.jspecify.annotations.NullMarked;
