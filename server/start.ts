import { type Clock, realClock } from "./clock"
import { Cluster } from "./cluster/cluster"
import { LinkCodes } from "./cluster/codes"
import { loneHub, redisHub } from "./cluster/hub"
import { Quotas } from "./cluster/quotas"
import { Catalog } from "./gallery/catalog"
import { Drafts } from "./gallery/drafts"
import { Published } from "./gallery/published"
import { Workshop } from "./gallery/workshop"
import { LIMITS, type Limits } from "./limits"
import { Lobby } from "./lobby/lobby"
import type { LogError } from "./log"
import { RaceLeaders } from "./navigator/leaders"
import { type Deal, dealFrom } from "./navigator/race"
import { Races } from "./navigator/races"
import { NAVIGATOR_ID, Referee } from "./navigator/referee"
import { Listener } from "./net/listener"
import { asHost, isLoopback, Site, type SiteSettings } from "./net/site"
import { createPage, type PageSettings } from "./page/app"
import { settleInvite } from "./page/invite"
import { Repeats } from "./page/repeats"
import { Editions } from "./ranked/editions"
import { RankedHost } from "./ranked/host"
import { Leaderboards } from "./ranked/leaderboards"
import { ScoringThread } from "./ranked/scoring"
import { type DrawSeed, secretSeeds } from "./seeds"
import type { Services } from "./services"
import { AccountAdmin } from "./store/account-admin"
import { Accounts } from "./store/accounts"
import { watchChanges } from "./store/changes"
import { cannotOpen, migrate, openDatabase } from "./store/database"
import { setFact } from "./store/facts"
import type { DatabaseLocation } from "./store/location"
import { WriteQueue } from "./store/write-queue"

export interface Settings extends SiteSettings, DatabaseLocation, PageSettings {
  host: string
  port: number
  redis?: string
  /** Forget the invitation code that an earlier start was given. */
  open?: boolean
  // These are for tests and the benchmark.
  clock?: Clock
  limits?: Partial<Limits>
  drawSeed?: DrawSeed
  deal?: Deal
  onScoring?: Services["onScoring"]
  logError?: LogError
}

export interface Server {
  port: number
  /** Of the page. */
  url: string
  /** Its database was made just now. */
  isNew: boolean
  /** Signing up needs an invitation code. */
  isClosed: boolean
  services: Services
  renewCertificate: Listener["renewCertificate"]
  /** Tells the players, and lets the results that are being written finish. */
  stop(): Promise<void>
}

/** Behind a proxy, a server on loopback is as open as any. */
const isForThisMachine = ({ host, url, proxies }: Settings): boolean =>
  isLoopback(host) && !proxies?.length && (!url || isLoopback(url.hostname))

export async function startServer(settings: Settings): Promise<Server> {
  const { clock = realClock, logError = (error) => console.error(new Date().toISOString(), error) } = settings
  const { drawSeed = secretSeeds, deal = dealFrom(drawSeed) } = settings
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
    const [database, isNew] = await openDatabase(settings, logError, migrate, limits.databaseMs)
    undo.push(() => database.destroy())
    const hub = settings.redis ? await redisHub(settings.redis, logError) : loneHub(clock)
    undo.push(() => hub.close())
    const cluster = new Cluster(hub, clock, logError)
    const invite = await settleInvite(database, settings)
    const [published, editions] = [new Published(database), new Editions(database)]
    const [workshop, scoring] = [new Workshop(settings.dist, limits), new ScoringThread(settings.dist, clock)]
    undo.push(() => Promise.all([workshop.stop(), scoring.stop()]))
    const catalog = new Catalog(published, editions, workshop, !invite && !isForThisMachine(settings), logError)
    await catalog.load(settings)
    // For `games list`. On a full disk the server can still read.
    await setFact(database, "approval", catalog.needsApproval ? "needed" : "no").catch(logError)
    const services: Services = {
      accounts: new Accounts(database),
      admin: new AccountAdmin(database),
      races: new Races(database),
      raceLeaders: new RaceLeaders(database),
      leaderboards: new Leaderboards(database, drawSeed),
      editions,
      catalog,
      published,
      drafts: new Drafts(database, limits),
      workshop,
      database,
      writeQueue: new WriteQueue(clock, logError),
      codes: new LinkCodes(hub, limits.codeMs),
      quotas: new Quotas(hub, limits.quotas),
      repeats: new Repeats(hub),
      cluster,
      clock,
      limits,
      onScoring: settings.onScoring,
      logError,
    }
    const referee = new Referee(services, deal)
    const ranked = new RankedHost(services, scoring)
    const lobby = new Lobby(services, async (id, rules) => (id === NAVIGATOR_ID ? referee : ranked.hostOf(id, rules)))
    const page = createPage(site, services, { ...settings, invite })
    const listener = new Listener(site, services, page, (transport, caller) => lobby.accept(transport, caller))
    await ranked.countLost()
    await cluster.start()
    undo.push(() => cluster.stop())
    undo.push(watchChanges(database, clock, (change) => cluster.hear(change)))
    const port = await listener.listen(settings.port, settings.host)
    undo.push(async () => {
      const closed = listener.close()
      lobby.stop()
      for (const host of [referee, ranked]) host.stop()
      await services.writeQueue.stop()
      await closed
    })

    const url = settings.url?.origin ?? `${settings.tls ? "https" : "http"}://${asHost(settings.host)}:${port}`
    claim?.name(url)
    return {
      port,
      url,
      isNew,
      isClosed: !!invite,
      services,
      stop,
      renewCertificate: (tls) => listener.renewCertificate(tls),
    }
  } catch (error) {
    await stop()
    throw error
  }
}
