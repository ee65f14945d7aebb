import { readFileSync } from "node:fs"
import binaryen from "binaryen"
import { DEVICE_ID } from "../../sim/core/services"
import { pinnedCli } from "../paths"

const EXPORTS = [
  "devs_arg_int",
  "devs_bufferish_data",
  "devs_gc",
  "devs_ret_int",
  "devs_value_to_double",
  "devsmgr_get_ctx",
  "flash_base_addr",
  "jd_compute_crc",
  "jd_rx_get_frame",
  "jd_settings_set_bin",
  "sbrk",
  "devs_fiber_poke",
  "tx_process",
  "jd_services_tick",
]

/** The host takes the place of these: the name of its function, and how many arguments that takes. */
const HOSTED: Record<string, [hook: string, count: number]> = {
  fun3_DeviceScript__i2cTransaction: ["i2c", 1],
  meth1_GPIO_setMode: ["setPinMode", 1],
  flash_program: ["writeFlash", 3],
  flash_erase: ["eraseFlash", 1],
  target_standby: ["standby", 1],
}
/** The host's functions that take no function's place, and how many arguments they take. */
const CALLED: [hook: string, count: number][] = [
  ["trace", 1],
  ["readPin", 2],
  ["beforeFiber", 0],
  ["afterChance", 1],
  ["beginTurn", 1],
  ["overrun", 0],
  ["beginTick", 0],
  ["setField", 2],
]
/** While the global `holding` is set, the rest of the pass is put off, and these do nothing. */
const PUT_OFF: Record<string, string> = {
  jd_rx_get_frame: "i32.const 0",
  tx_process: "",
  jd_services_tick: "",
}
const OWN_CONFIG = /^i32\.const 14192$/

/** The host is told of these, with the number given, while the global `tracing` is set. */
const TRACED: Record<string, number> = {
  devs_fiber_call_function: 0,
  devs_fiber_return_from_call: 1,
  devs_fiber_run: 2,
}

/** Labels and operands: on a processor with registers they are no instructions of their own. */
const FREE = /^(block|loop|end|else|local\.get|\w+\.const)\b/
const ENDS_BLOCK = /^(block|loop|end|else|if|br|br_if|br_table|return|unreachable|call|call_indirect)\b/

/** Adds to the global `instructions` at the start of each straight run of instructions. */
function counted(body: string[]): string[] {
  const result: string[] = []
  let run: string[] = []
  const closeRun = (): void => {
    const count = run.filter((line) => !FREE.test(line)).length
    if (count) result.push(`global.get $instructions i32.const ${count} i32.add global.set $instructions`)
    result.push(...run)
    run = []
  }
  for (const line of body) {
    run.push(line)
    if (ENDS_BLOCK.test(line)) closeRun()
  }
  closeRun()
  return result
}

/** Adds code before the first line that matches. */
function before(line: RegExp, code: string, body: string[]): string[] {
  const at = body.findIndex((each) => line.test(each))
  if (at < 0) throw new Error(`The runtime has no ${line} where it is to be patched`)
  return body.toSpliced(at, 0, code)
}

function rewriteBody(name: string, body: string[]): string[] {
  if (name in HOSTED) {
    const [hook, count] = HOSTED[name]
    return [...Array.from({ length: count }, (_, index) => `local.get $${index}`), `call $host_${hook}`]
  }
  // It scans the whole store here, and is empty on an ESP32.
  if (name === "flash_sync") return []
  // The board's configuration takes the place of the simulator's own.
  if (name === "dcfg_init") return body.map((line) => line.replace(OWN_CONFIG, "global.get $boardConfig"))
  // It still searches for the pin as on a board, but no longer stores that there is no level.
  if (name === "prop_GPIO_value") {
    const search = counted(body).map((line) => (line === "i64.store" ? "drop drop" : line))
    return ["local.get $0 local.get $2 call $host_readPin", ...search]
  }
  if (name === "devs_fiber_poke") {
    const mayHold = "call $host_beforeFiber global.get $holding br_if $block"
    return counted(body).flatMap((line) => (line === "call $devs_jd_reset_packet" ? [line, mayHold] : line))
  }
  // On a board the buzzer is a service of the runtime itself, so each note comes back through its queue.
  if (name === "jd_services_needs_frame")
    return [`local.get $0 i32.load offset=4 i32.const ${DEVICE_ID} i32.eq if i32.const 1 return end`, ...counted(body)]
  if (name === "jd_process_everything_core") {
    const tell = "global.get $holding i32.eqz if call $jd_rx_get_frame call $host_beginTurn end"
    return before(/^call \$jd_rx_get_frame$/, tell, counted(body))
  }
  if (name === "devs_vm_exec_opcodes") {
    const check = "global.get $instructions global.get $limit i32.gt_u if call $host_overrun end"
    return ["i32.const 1 global.set $programRan", ...before(/^i32\.load8_u offset=70$/, check, counted(body))]
  }
  if (name === "devs_map_set")
    return ["global.get $watching if local.get $2 local.get $3 call $host_setField end", ...counted(body)]
  if (name === "fun1_Math_randomInt") return [...counted(body), "local.get $0 call $host_afterChance"]
  const told = name === "jd_services_tick" ? ["call $host_beginTick"] : []
  if (name in PUT_OFF) return [...told, `global.get $holding if ${PUT_OFF[name]} return end`, ...counted(body)]
  const trace = name in TRACED ? [`global.get $tracing if i32.const ${TRACED[name]} call $host_trace end`] : []
  return [...trace, ...counted(body)]
}

/** DeviceScript's own WebAssembly runtime, as its CLI carries it. */
function stockRuntime(): Uint8Array {
  const base64 = /base64,(AGFzbQ[^"]+)"/.exec(readFileSync(pinnedCli(), "utf8"))
  if (!base64) throw new Error("DeviceScript's CLI holds no runtime")
  return Buffer.from(base64[1], "base64")
}

/** The stock runtime with the parts of a board, and an instruction counter. */
export function buildRuntime(): Uint8Array {
  const text = binaryen
    .readBinary(stockRuntime())
    .emitStackIR()
    .replace(/^ \(func \$(\S+)(.*)\n([\s\S]*?)^ \)$/gm, (_, name: string, signature: string, inside: string) => {
      const lines = inside.split("\n").map((line) => line.trim())
      const locals = lines.filter((line) => line.startsWith("(local"))
      const body = lines.filter((line) => line && !line.startsWith("(local"))
      return [` (func $${name}${signature}`, ...locals, ...rewriteBody(name, body), ")"].join("\n")
    })
  const additions = [
    ...[...Object.values(HOSTED), ...CALLED].map(
      ([hook, count]) => `(import "host" "${hook}" (func $host_${hook} (param${" i32".repeat(count)})))`,
    ),
    ...["instructions", "programRan", "tracing", "holding", "watching", "limit", "boardConfig"].map(
      (name) => `(global $${name} (export "${name}") (mut i32) (i32.const 0))`,
    ),
    ...EXPORTS.map((name) => `(export "${name}" (func $${name}))`),
  ]
  const patched = binaryen.parseText(text.replace(/^ \(global /m, (first) => `${additions.join("\n")}\n${first}`))
  return patched.emitBinary()
}
