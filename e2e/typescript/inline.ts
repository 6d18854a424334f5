// Runs a program through the Automation API, which needs no language host: inline.js preview|up PROGRAM
import { resolve } from "node:path";
import { LocalWorkspace } from "@pulumi/pulumi/automation";

async function main(operation: string | undefined, program: string): Promise<void> {
  const workDir = process.cwd();
  const { name: projectName } = await (await LocalWorkspace.create({ workDir })).projectSettings();
  const stack = await LocalWorkspace.selectStack(
    { stackName: "test", projectName, program: async () => ({ ...require(resolve(program)) }) },
    { workDir },
  );
  const result = operation === "up" ? await stack.up() : await stack.preview({ expectNoChanges: true });
  console.log(result.stdout, result.stderr);
}

main(process.argv[2], process.argv[3] ?? "").catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
