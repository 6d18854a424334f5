// Times an up, a preview and a refresh of an inline program, and prints their seconds: inline.js keys|policies|machines
import * as consul from "@pulumi/consul";
import { LocalWorkspace } from "@pulumi/pulumi/automation";
import * as proxmox from "proxmoxve-8";

const numbers = (count: number): number[] => [...Array(count).keys()];

const programs: Record<string, () => unknown[]> = {
  keys: () => [
    new consul.KeyPrefix("keys", {
      pathPrefix: "bench/",
      subkeys: Object.fromEntries(numbers(5000).map((i) => [`key${i}`, `${i}`.padStart(100, "0")])),
    }),
  ],
  policies: () => numbers(200).map((i) => new consul.AclPolicy(`p${i}`, { name: `p${i}`, rules: 'operator = "read"' })),
  machines: () =>
    numbers(50).map(
      (i) =>
        new proxmox.VmLegacy(`vm${i}`, {
          nodeName: "pve1",
          name: `vm${i}`,
          vmId: 1000 + i,
          networkDevices: [{ bridge: "vmbr0" }],
          disks: [{ interface: "scsi0", size: 1 }],
        }),
    ),
};

async function main(name: string): Promise<void> {
  const stack = await LocalWorkspace.selectStack(
    { stackName: "test", projectName: "bench", program: async () => void programs[name]?.() },
    { workDir: process.cwd() },
  );
  // A refresh runs no program, and older engines refuse to be given one.
  const state = await LocalWorkspace.selectStack({ stackName: "test", workDir: process.cwd() });
  const seconds: number[] = [];
  for (const command of [() => stack.up(), () => stack.preview(), () => state.refresh()]) {
    const start = performance.now();
    await command();
    seconds.push((performance.now() - start) / 1000);
  }
  console.log(JSON.stringify(seconds));
}

main(process.argv[2] ?? "").catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
