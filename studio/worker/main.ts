import "./node-buffer"
import wasm from "built/runtime.wasm"
import workerpool from "workerpool"
import { Compiler, type DeviceScript } from "../../builder/compiler"
import { Builds } from "./builds"
import { Hints } from "./hints"

/** The bundler puts the compiler before this script. */
declare const devicescript: DeviceScript

const tools = {
  compiler: new Compiler(devicescript),
  runtime: new WebAssembly.Module(wasm),
  sources: WORKER_DATA.sources,
}
const [builds, hints] = [new Builds(tools), new Hints(tools)]

const jobs = {
  build: builds.build.bind(builds),
  tryOut: builds.tryOut.bind(builds),
  forBoard: builds.forBoard.bind(builds),
  completions: hints.completions.bind(hints),
  helpAt: hints.helpAt.bind(hints),
  importable: hints.importable.bind(hints),
}

export type Jobs = typeof jobs

workerpool.worker(jobs)
