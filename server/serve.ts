import { readFileSync } from "node:fs"
import { networkInterfaces } from "node:os"
import { resolve } from "node:path"
import { createSecureContext } from "node:tls"
import { isatty } from "node:tty"
import { isLoopback, type SiteSettings } from "./net/site"
import type { Served } from "./served"
import { type Server, type Settings, startServer } from "./start"
import { setFact } from "./store/facts"
import { counted } from "./words"

interface Options
  extends Served,
    Pick<Settings, "host" | "port" | "data" | "invite" | "open" | "url" | "postgres" | "redis"> {
  cert?: string
  key?: string
  /** False after --no-tls. */
  tls: boolean
  proxy?: string[]
}

function readCertificate({ cert, key }: Options): SiteSettings["tls"] {
  if (!cert && !key) return undefined
  if (!cert || !key) throw new Error("Give both --cert and --key.")
  try {
    const tls = { cert: readFileSync(cert), key: readFileSync(key) }
    createSecureContext(tls)
    return tls
  } catch (error) {
    throw new Error(`Cannot use the certificate ${cert} with the key ${key}: ${(error as Error).message}`)
  }
}

function check({ host, cert, tls, postgres, redis, invite }: Options): void {
  if (invite?.trim() === "") throw new Error("--invite needs a code that is not empty.")
  if (!isLoopback(host) && !cert && tls) {
    throw new Error(
      `Without TLS, anyone on the network can read the passwords that are sent to ${host || "this machine"}. ` +
        "Give --cert and --key, or --no-tls if you trust that network or a proxy does the TLS.",
    )
  }
  // The address is not repeated, since it may hold a password.
  if (redis && !/^rediss?:\/\//.test(redis)) throw new Error("--redis must begin with redis:// or rediss://.")
  if (redis && !postgres) throw new Error("Instances must share their accounts too, so --redis needs --postgres.")
}

/** An address that stands for all of this machine's is of no use to type. */
function typable(url: string): string[] {
  const everywhere = /0\.0\.0\.0|\[::]/
  if (!everywhere.test(url)) return [url]
  const own = Object.values(networkInterfaces()).flatMap((each) => each ?? [])
  return own.filter(({ family }) => family === "IPv4").map(({ address }) => url.replace(everywhere, address))
}

function renewCertificate(server: Server, options: Options): void {
  try {
    server.renewCertificate(readCertificate(options) as NonNullable<SiteSettings["tls"]>)
    console.log("The certificate was read again.")
  } catch (error) {
    console.error((error as Error).message)
  }
}

/** Runs the server until a signal stops it. */
export async function serve(options: Options): Promise<void> {
  check(options)
  const tls = readCertificate(options)
  if (options.folders?.length) console.log(`Building ${counted(options.folders.length, "game")}...`)
  const server = await startServer({ ...options, tls, proxies: options.proxy })
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.stop())
  const terminals = [0, 1, 2].filter(isatty)
  // A terminal that closes sends the same signal as somebody who has renewed the certificate.
  process.on("SIGHUP", () => {
    if (terminals.length && !(tls && terminals.every(isatty))) server.stop()
    else if (tls) renewCertificate(server, options)
  })
  const urls = typable(server.url)
  const forOthers = urls.find((url) => !isLoopback(new URL(url).hostname)) ?? urls[0]
  // For the links that `accounts reset` prints. On a full disk the server can still read.
  await setFact(server.services.database, "url", forOthers).catch(server.services.logError)
  if (server.isClosed) console.log("Signing up needs the invitation code, and results need signing in.")
  if (server.isClosed && !options.invite) console.log("The code is that of an earlier start. --open drops it.")
  if (server.services.catalog.needsApproval)
    console.log('Strangers can sign up, so a published game shows only after "games approve".')
  console.log(`Accounts are kept in ${options.postgres ? "PostgreSQL" : resolve(options.data)}`)
  if (server.isNew) console.log("The database is new, and has no accounts yet.")
  if (isLoopback(options.host)) console.log("Only this machine can reach it; --host opens it to a network.")
  else if (!tls) console.log("There is no TLS: passwords and handhelds' secrets cross the network as they are.")
  console.log(`The server is at ${urls.join("/ and ")}/ (Ctrl+C stops it)`)
}
