import { execFile } from "node:child_process"
import { devicescriptFile } from "./paths"

/** The arguments for Node that run DeviceScript's CLI. */
export function devsArguments(args: string[]): string[] {
  return [devicescriptFile("devicescript"), "--no-colors", ...args]
}

export const DEVS_ENV = { ...process.env, NO_UPDATE_NOTIFIER: "1" }

/** Runs DeviceScript's CLI to its end. If it fails, the error's message is what it complained of. */
export function devs(args: string[], cwd: string): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, devsArguments(args), { cwd, env: DEVS_ENV }, (error, stdout, stderr) => {
      if (error) reject(new Error((stderr || stdout).trim()))
      else resolve()
    })
  })
}
