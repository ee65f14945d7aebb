import { execFileSync, spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect } from "vitest"
import { scratch } from "../support/cli"
import { soon } from "./support"

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1")
  await once(probe, "listening")
  const { port } = probe.address()
  await once(probe.close(), "close")
  return String(port)
}

/** It can be stopped and started again. */
async function daemon(program, args, ready, options = {}) {
  let stop = async () => {}
  let pid = 0
  const start = async () => {
    const child = spawn(program, args, options)
    pid = child.pid
    const closed = once(child, "close")
    let output = ""
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk))
    stop = async () => {
      child.kill("SIGINT")
      await closed
    }
    await soon(() => expect(output).toContain(ready))
  }
  await start()
  /** To it and to all that it has started. */
  const signal = (name) => {
    process.kill(pid, name)
    spawnSync("pkill", ["--signal", name, "-P", String(pid)])
  }
  return { start, stop: () => stop(), signal }
}

export async function startRedis() {
  const port = await freePort()
  const args = ["--bind", "127.0.0.1", "--port", port, "--save", ""]
  return { url: `redis://127.0.0.1:${port}`, ...(await daemon("redis-server", args, "Ready to accept")) }
}

/** `directives` are those of its one location. */
export async function startNginx(port, directives) {
  const folder = scratch()
  const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
  const paths = kinds.map((kind) => `${kind}_temp_path ${join(folder, kind)};`).join(" ")
  const server = `server { listen 127.0.0.1:${port}; location / { ${directives} } }`
  const user = process.getuid() === 0 ? "user root;" : ""
  const settings = `${user} daemon off; pid nginx.pid; error_log stderr notice; events {}`
  writeFileSync(join(folder, "nginx.conf"), `${settings} http { access_log off; ${paths} ${server} }`)
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` }
  return daemon("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], "start worker process", { env })
}

/** From Debian's package, unless POSTGRES_BIN names the folder of its programs. */
export async function startPostgres() {
  const DEBIAN = "/usr/lib/postgresql"
  const bin = process.env.POSTGRES_BIN ?? join(DEBIAN, readdirSync(DEBIAN).sort().at(-1), "bin")
  const folder = mkdtempSync(join(tmpdir(), "snake-postgres-"))
  // It refuses to run as root.
  const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"]))
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined
  if (user) chownSync(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } }
  execFileSync(join(bin, "initdb"), ["-D", folder, "-U", "snake", "-A", "trust", "-E", "UTF8", "--no-sync"], options)
  const port = await freePort()
  const args = ["-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
  const running = await daemon(join(bin, "postgres"), args, "ready to accept", options)
  let databases = 0
  return {
    ...running,
    /** The address of an empty one. */
    newDatabase() {
      const name = `test${++databases}`
      execFileSync(join(bin, "createdb"), ["-h", "127.0.0.1", "-p", port, "-U", "snake", name])
      return `postgres://snake@127.0.0.1:${port}/${name}`
    },
    async remove() {
      await running.stop()
      rmSync(folder, { recursive: true })
    },
  }
}
