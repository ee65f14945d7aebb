#!/usr/bin/env node
// Stands in for esptool and a board: the "port" is a file that holds the board's flash.
// It is as strict about spelling as the version named in ESPTOOL_VERSION.
import { readFileSync, writeFileSync } from "node:fs"
import { parseArgs } from "node:util"

const { ESPTOOL_VERSION: version = "5.1.0", BOARD_CHIP: chip = "esp32c3", CABLE_FAILS_AT: failsAt } = process.env
const options = Object.fromEntries(["chip", "port", "baud", "after"].map((name) => [name, { type: "string" }]))
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const [command, address, ...rest] = positionals
const spelt = (word) => (version.startsWith("4") ? word.replace("-", "_") : word)

function fail(message) {
  console.error(`A fatal error occurred: ${message}`)
  process.exit(2)
}

console.log(`esptool v${version}`)
if (command === "version") process.exit(0)
if (!["no-reset", "hard-reset"].map(spelt).includes(values.after)) fail(`no such reset: ${values.after}`)
if (values.chip !== chip) fail(`This chip is ${chip}, not ${values.chip}. Wrong chip argument?`)
console.log("MAC:                34:85:18:00:00:01")

const flash = readFileSync(values.port)
const start = Number(address)
if (command === spelt("read-flash")) writeFileSync(rest[1], flash.subarray(start, start + Number(rest[0])))
else if (command === spelt("write-flash")) {
  const image = readFileSync(rest[0])
  flash.fill(0xff, start, start + image.length).set(image.subarray(0, failsAt && Number(failsAt) - start), start)
  writeFileSync(values.port, flash)
  if (failsAt) fail("The chip stopped responding.")
} else fail(`no such command: ${command}`)
