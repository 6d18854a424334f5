/** A VM's configuration as Proxmox stores it, what a program wants of it, and the plan that leads from one to the other. */
@NullMarked
package dev.purlin.proxmox.vm.config;

import org.jspecify.annotations.NullMarked;
