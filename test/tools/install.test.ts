import { execFile } from "node:child_process"
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, test } from "vitest"
import { ROOT } from "../../tools/paths"
import { background, cli, eventually, homeIn, scratch } from "../support/cli"
import { copyOfProject } from "../support/project"

const npm = (args, cwd) => promisify(execFile)("npm", args, { cwd })
const changeTimesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs])

test("installed from its tarball, it replays, serves and makes an image, and writes nothing into itself", async () => {
  const folder = scratch()
  await npm(["pack", "--pack-destination", folder], copyOfProject())
  const [tarball] = readdirSync(folder)
  writeFileSync(join(folder, "package.json"), "{}")
  await npm(["install", "--prefer-offline", "--no-audit", `./${tarball}`], folder)
  const modules = join(folder, "node_modules")
  const bin = join(modules, ".bin/snake-handheld")
  const before = changeTimesIn(modules)

  const sample = join(ROOT, "test/samples/0.1.0/run")
  const replayed = await cli(["replay", `${sample}.replay`, "--text", "--gif", "a.gif", "--png", "a.png"], folder, {
    bin,
  })
  expect(replayed.stdout).toBe(readFileSync(`${sample}.txt`, "utf8"))

  writeFileSync(join(folder, "runtime.bin"), Buffer.alloc(0x20000, 0xff))
  await cli(["image", "--runtime", "runtime.bin", "--out", "out.bin"], folder, { bin })
  expect(statSync(join(folder, "out.bin")).size).toBe(0x200000)

  const server = background([bin, "web", "--port", "0"], { cwd: folder, env: homeIn(folder) })
  const url = await eventually(() => /http:\S+/.exec(server.output())[0])
  expect(await (await fetch(url)).text()).toContain("app.js")
  expect(await (await fetch(`${url}licences.txt`)).text()).toContain("Microsoft")

  expect(readdirSync(join(modules, "snake-handheld"))).toEqual(expect.arrayContaining(["LICENSE", "NOTICE"]))
  expect(changeTimesIn(modules)).toEqual(before)
})
