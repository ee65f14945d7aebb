import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { copyWeb } from "../../tools/web/serve"
import { scratch } from "../support/cli"

test.each(["index.html", "style.css"])("web --out leaves somebody's own %s alone", (name) => {
  const folder = scratch()
  writeFileSync(join(folder, name), "Mine")
  expect(() => copyWeb(folder)).toThrow(`its ${name} is not of an earlier copy`)
  expect([readdirSync(folder), readFileSync(join(folder, name), "utf8")]).toEqual([[name], "Mine"])
})

test("web --out replaces its own earlier copy", () => {
  const folder = scratch()
  copyWeb(folder)
  writeFileSync(join(folder, "app.js"), "")
  copyWeb(folder)
  expect(readFileSync(join(folder, "app.js")).length).toBeAbove(0)
})
