import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { getPriority, setPriority } from "node:os"
import { toBase64 } from "@exodus/bytes/base64.js"
import workerpool from "workerpool"
import { Compiler } from "../../builder/compiler"
import { link } from "../../builder/firmware"
import type { PreparedGame } from "../../builder/game"
import { unpackFiles } from "../../builder/packed-files"
import { type PrepareOptions, prepare, type Toolchain } from "../../builder/prepare"
import { outcomeOf } from "../../builder/problems"
import { rehearse } from "../../builder/rehearsal"
import { thumbnail } from "../../builder/thumbnail"
import { runTrial } from "../../builder/trial"
import { firmwareScript, fromJson, toJson, withOwnLinesOnly } from "../../sim/core/build"
import type { Built, Linked } from "./workshop"

// The far end of a `Workshop`. It lies in dist/, beside all that it reads.

/** Races and ranked rounds come first. With much more, a busy machine would starve a build until its time is up. */
const NICENESS = 3
setPriority(Math.max(getPriority(), NICENESS))

const read = (name: string): Buffer<ArrayBuffer> => readFileSync(new URL(name, import.meta.url))
const tools: Toolchain = {
  compiler: new Compiler(createRequire(import.meta.url)("./compiler.cjs")),
  runtime: new WebAssembly.Module(read("runtime.wasm")),
  sources: JSON.parse(String(read("sources.json"))),
}

function build(source: string, options: PrepareOptions): Built {
  const game = prepare(tools, unpackFiles(source), options)
  runTrial(tools.runtime, game)
  const firmware = link(tools, [game])
  return {
    info: game.info,
    picture: toBase64(thumbnail(rehearse(firmware, game).pixels)),
    prepared: toJson({ ...game, written: {}, runner: withOwnLinesOnly(game.runner) }),
    firmware: firmwareScript({ ...withOwnLinesOnly(firmware), games: firmware.games }),
  }
}

/** Those of the built-in games. Nobody else's ever run. */
const migrations = String(read("migrations.cjs"))

function linkTogether(prepared: string[]): Linked {
  const firmware = link(tools, prepared.map(fromJson<PreparedGame>))
  return {
    firmware: firmwareScript({ ...withOwnLinesOnly(firmware), games: firmware.games }, migrations),
    costs: firmware.costs,
  }
}

workerpool.worker({
  build: (source: string, options: PrepareOptions) => outcomeOf(() => build(source, options)),
  link: (prepared: string[]) => outcomeOf(() => linkTogether(prepared)),
})
