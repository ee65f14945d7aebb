import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { eventually, scratch } from "../support/cli"
import { terminal } from "../support/terminal"

test("a server ends with the terminal that it was started in", async () => {
  const folder = scratch()
  const shell = terminal(folder)
  shell.play("serve --port 0 --data .")
  await shell.says(/The server is at/)
  expect(existsSync(join(folder, "server.owner"))).toBe(true)
  shell.hangUp()
  await eventually(() => expect(existsSync(join(folder, "server.owner"))).toBe(false))
})
