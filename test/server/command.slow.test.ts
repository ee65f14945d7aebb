import { existsSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { build } from "esbuild"
import { expect, test } from "vitest"
import { ROOT } from "../../tools/paths"
import { homeIn, scratch } from "../support/cli"
import { people, race, run, serve, shows } from "./support"

test("with no set-up it listens on loopback, keeps its data in the user's folder, and stops cleanly", async () => {
  const home = scratch()
  const running = run("serve.ts", ["--port", "0"], homeIn(home))
  const [ann, bob] = await people(await running.listening(), "Ann", "Bob")
  await race(ann, bob)
  expect(running.output()).toMatch(/Only this machine.*http:\/\/127\.0\.0\.1:/s)
  const folder = /kept in (.*)/.exec(running.output())[1]
  expect([folder.startsWith(home), existsSync(join(folder, "server.db"))]).toEqual([true, true])
  expect(await running.kill("SIGINT")).toBe(0)
  await shows(ann, "Your race is over")
})

test("bundled, as the package has it, it runs, and its libraries are not loaded for other commands", async () => {
  const folder = scratch()
  const outfile = join(folder, "bundle/serve.mjs")
  for (const name of ["node_modules", "dist"]) symlinkSync(join(ROOT, name), join(folder, name))
  const options = { bundle: true, splitting: true, platform: "node", format: "esm", packages: "external" }
  const entryPoints = [join(ROOT, "test/server/serve.ts")]
  const output = { outdir: dirname(outfile), outExtension: { ".js": ".mjs" }, metafile: true }
  const { outputs } = (await build({ entryPoints, ...output, ...options })).metafile
  const loadedAtOnce = (file) =>
    outputs[file]?.imports.flatMap(({ kind, path }) => (kind === "import-statement" ? loadedAtOnce(path) : [])) ?? [
      file,
    ]
  const packages = loadedAtOnce(Object.keys(outputs).find((file) => file.endsWith("/serve.mjs")))
  expect(new Set(packages.filter((path) => !path.startsWith("node:")))).toEqual(new Set(["commander", "env-paths"]))
  await people(await run(outfile, ["--port", "0", "--data", folder]).listening(), "Ann")
})

test.each([
  [["--host", "0.0.0.0"], "Give --cert and --key, or --no-tls"],
  [["--host", ""], "Give --cert and --key, or --no-tls"],
  [["--cert", "cert.pem"], "Give both --cert and --key"],
  [["--cert", "LICENSE", "--key", "LICENSE"], "Cannot use the certificate LICENSE"],
  [["--port", "80x"], "whole number from 0 to 65535"],
  [["--url", "https://games.example.org/snake"], "an address with no path"],
  [["--proxy", "nonsense"], "--proxy takes IP addresses and subnets"],
  [["--redis", "redis://127.0.0.1:1"], "--redis needs --postgres"],
  [["--postgres", "mysql://ann:hunter2@127.0.0.1"], "must begin with postgres://"],
  [["--postgres", "postgres://ann:hunter2@127.0.0.1:x/games"], "Cannot open PostgreSQL"],
  [["--data", "LICENSE"], "Cannot open the database in LICENSE"],
])("%j is refused with its cause", async (args, cause) => {
  const running = run("serve.ts", ["--port", "0", ...args], homeIn(scratch()))
  expect(await running.closed).toBe(1)
  expect(running.output()).toContain(cause)
  expect(running.output()).not.toContain("hunter2")
})

test("a port in use, or a damaged database, is named", async () => {
  const { port } = await serve()
  await expect(serve({ port })).rejects.toThrow(`Port ${port} is in use`)
  const data = scratch()
  writeFileSync(join(data, "server.db"), "Dear diary".repeat(100))
  await expect(serve({ data })).rejects.toThrow(`Cannot open the database in ${data}: file is not a database`)
})

test("SIGHUP does not end a server that has no certificate", async () => {
  const running = run("serve.ts", ["--port", "0", "--data", scratch()])
  const server = await running.listening()
  running.child.kill("SIGHUP")
  await people(server, "Ann")
  expect(await running.kill("SIGTERM")).toBe(0)
})
