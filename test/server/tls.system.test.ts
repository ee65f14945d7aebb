import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { dialFromNode } from "../../sim/terminal/dial"
import { scratch } from "../support/cli"
import { Browser, codeOn, dial, person, race, run, shows, signUp, soon } from "./support"

function certify(folder) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
  const names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
  execFileSync("openssl", [...request.split(" "), ...names], { cwd: folder, stdio: "ignore" })
  return readFileSync(join(folder, "cert.pem"))
}

test("with a certificate, one port serves the page, browsers and boards over TLS alone, and SIGHUP renews it", async () => {
  const folder = scratch()
  const ca = certify(folder)
  const files = ["--cert", join(folder, "cert.pem"), "--key", join(folder, "key.pem")]
  const running = run("serve.ts", ["--port", "0", "--data", folder, ...files])
  const server = { ...(await running.listening()), ca }
  const board = await person(server, "Ann", { over: "tls", tls: { ca } })
  const { cookie, origin } = await signUp(server, "Bob")
  expect(cookie).toMatch(/^__Host-/)
  const inBrowser = dial(server, { over: "wss", tls: { ca }, headers: { cookie, origin } })
  await shows(inBrowser, "Online\tBob")
  await race(board, inBrowser)

  await shows(dial(server), "End: This server needs TLS")
  expect((await new Browser({ port: server.port }).get("/")).words).toContain("needs https://")
  const named = dial(server, { over: "tls", tls: { ca, servername: "localhost" } })
  await codeOn(named)
  expect(named.menu.rows.join("")).toContain(`https://localhost:${server.port}`)

  const ending = new Promise((close) =>
    dialFromNode("127.0.0.1", server.port, true, { open: close, data: close, close }),
  )
  expect(await ending, "a terminal, which does not know this authority").toBe("net-untrusted")

  const renewed = certify(folder)
  running.child.kill("SIGHUP")
  await soon(() => expect(running.output()).toContain("read again"))
  await codeOn(dial(server, { over: "tls", tls: { ca: renewed } }))
  expect(board.isClosed).toBe(false)
})
