import { type Clock, realClock } from "./clock"
import { Cluster } from "./cluster/cluster"
import { LinkCodes } from "./cluster/codes"
import { loneHub, redisHub } from "./cluster/hub"
import { Quotas } from "./cluster/quotas"
import { LIMITS, type Limits } from "./limits"
import { Lobby } from "./lobby/lobby"
import { Listener } from "./net/listener"
import { asHost, Site, type SiteSettings } from "./net/site"
import { createPage } from "./page/app"
import { type Deal, deal } from "./referee/race"
import { Referee } from "./referee/referee"
import type { Report } from "./report"
import type { Services } from "./services"
import { Accounts } from "./store/accounts"
import { cannotOpen, openDatabase, type Whereabouts } from "./store/database"
import { Races } from "./store/races"
import { Scribe } from "./store/scribe"

export interface Settings extends SiteSettings, Whereabouts {
  host: string
  port: number
  /** The folder of the built web handheld. */
  web: string
  redis?: string
  // These are for tests and the benchmark.
  clock?: Clock
  limits?: Partial<Limits>
  deal?: Deal
  report?: Report
}

export interface Server {
  port: number
  /** Of the page. */
  url: string
  /** Its database was made just now. */
  isNew: boolean
  services: Services
  renewCertificate: Listener["renewCertificate"]
  /** Tells the players, and lets the results that are being written finish. */
  stop(): Promise<void>
}

export async function startServer(settings: Settings): Promise<Server> {
  const { clock = realClock, report = (error) => console.error(new Date().toISOString(), error) } = settings
  const limits = { ...LIMITS, ...settings.limits }
  const site = new Site(settings)
  const undo: (() => unknown)[] = []
  const stop = async (): Promise<void> => {
    while (undo.length) await undo.pop()?.()
  }

  try {
    const claim = settings.postgres
      ? undefined
      : await import("./store/claim")
          .then(({ claimFolder }) => claimFolder(settings.data))
          .catch((error) => Promise.reject(cannotOpen(settings, error)))
    undo.push(() => claim?.release())
    const { database, isNew } = await openDatabase(settings, report, limits.databaseMs)
    undo.push(() => database.destroy())
    const hub = settings.redis ? await redisHub(settings.redis, report) : loneHub(clock)
    undo.push(() => hub.close())
    const cluster = new Cluster(hub, clock, report)
    const services: Services = {
      accounts: new Accounts(database),
      races: new Races(database),
      scribe: new Scribe(clock, report),
      codes: new LinkCodes(hub, limits.codeMs),
      quotas: new Quotas(hub, limits.quotas),
      cluster,
      clock,
      limits,
      report,
    }
    const referee = new Referee(services, settings.deal ?? deal)
    const lobby = new Lobby(services, referee)
    const page = createPage(site, services, settings.web)
    const listener = new Listener(site, services, page, (transport, caller) => lobby.accept(transport, caller))
    await cluster.start()
    undo.push(() => cluster.stop())
    const port = await listener.listen(settings.port, settings.host)
    undo.push(async () => {
      const closed = listener.close()
      lobby.stop()
      referee.stop()
      await services.scribe.stop()
      await closed
    })

    const url = settings.url?.origin ?? `${settings.tls ? "https" : "http"}://${asHost(settings.host)}:${port}`
    claim?.name(url)
    return { port, url, isNew, services, stop, renewCertificate: (tls) => listener.renewCertificate(tls) }
  } catch (error) {
    await stop()
    throw error
  }
}
