package dev.purlin.proxmox.vm;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestLifecycle;

/** The resources and functions of this package. */
public final class VmFamily {
    private VmFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource(
                "proxmoxve:index/vmLegacy:VmLegacy",
                VmLegacy.class,
                proxmox -> new GuestLifecycle<>(proxmox, new VmDriver<VmLegacy>(proxmox), true));
        registry.resource(
                "proxmoxve:index/vm:Vm",
                Vm.class,
                proxmox -> new GuestLifecycle<>(proxmox, new VmDriver<Vm>(proxmox), false));
        registry.resource(
                "proxmoxve:cloned/vm:Vm",
                ClonedVm.class,
                proxmox -> new GuestLifecycle<>(proxmox, new VmDriver<ClonedVm>(proxmox), false));
        registry.function(
                "proxmoxve:index/getVmLegacy:getVmLegacy",
                GetVmLegacy.class,
                GetVmLegacy.Result.class,
                GetVmLegacy::lookUp);
        registry.function(
                "proxmoxve:index/getVmsLegacy:getVmsLegacy",
                GetVmsLegacy.class,
                GetVmsLegacy.Result.class,
                GetVmsLegacy::lookUp);
        registry.filledFunction("proxmoxve:index/getVm:getVm", GetVm.class, GetVm.Result.class, GetVm::lookUp);
    }
}
