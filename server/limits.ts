/** So many tries in so many seconds. */
export type Quota = [tries: number, seconds: number]

/** An address may be 100 people behind one router, who all arrive at once and each slip once or twice. */
export const LIMITS = {
  connections: 10_000,
  /** A browser opens up to six. */
  connectionsPerAddress: 1000,
  framesPerSecond: 30,
  /** Wi-Fi can hold frames back and then hand them over at once. */
  frameBurst: 100,
  unreadBytes: 16_384,
  codeMs: 300_000,
  waitingRoomMs: 1_800_000,
  /** Of a ranked round, with its pauses. */
  roundMs: 4 * 3_600_000,
  linksPerAccount: 20,
  /** The longest wait for the database: for its lock, a connection or an answer. */
  databaseMs: 5000,
  /** Of one game's build. A starter takes about 2 s and 150 MB. */
  buildMs: 60_000,
  buildMegabytes: 768,
  publishedPerAccount: 30,
  /** Of the earlier states of all an account's games. */
  earlierBytes: 16 << 20,
  quotas: {
    /** Only accounts that are made count. */
    signUpsByAddress: [200, 3600],
    wrongInvitesByAddress: [300, 3600],
    signInsByAddress: [500, 600],
    /** Counted apart for each address, so that one stranger cannot lock the owner out. */
    passwordsByNameAndAddress: [5, 300],
    passwordsByName: [100, 3600],
    codesShownByAddress: [500, 600],
    codesTriedByAccount: [10, 600],
    /** Only wrong guesses count: a mistyped code shows by its last letter. */
    codesTriedByAddress: [60, 600],
    /** Each one is written to the database. */
    seatsByAccount: [20, 60],
    roundsByAccount: [30, 60],
    /** The studio saves at most once a second. */
    savesByAccount: [300, 60],
    publishingByAccount: [40, 600],
    /** Each choice of games for a board is compiled. */
    firmwaresByAddress: [300, 600],
    requestsByAddress: [15_000, 60],
  } satisfies Record<string, Quota>,
}

export type Limits = typeof LIMITS
export type QuotaName = keyof Limits["quotas"]

/** A result that its player has missed is shown on their return, but only for so long. */
export const RESULT_NEWS_MS = 3_600_000
