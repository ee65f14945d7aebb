#!/usr/bin/env node
// Plain JavaScript, so that even an old Node gets as far as saying that it is too old.
import { existsSync } from "node:fs"

async function main() {
  const [major, minor] = process.versions.node.split(".").map(Number)
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`Node ${process.versions.node} is too old. Install 20.19 or newer from https://nodejs.org.`)
  }
  const sources = new URL("../tools/checkout.ts", import.meta.url)
  if (!existsSync(sources)) return import("../dist/cli.js")
  const { register } = await import("tsx/esm/api")
  register()
  return import(sources)
}

main().catch((error) => {
  console.error(error.message)
  process.exitCode = 1
})
