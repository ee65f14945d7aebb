/** What has been drawn of the open game while its player was reading something else, so that it can show at once. */
export const drawnAhead = { hints: [] } as {
  /** The status row for each of the game's `fixedHints`. */
  hints: Buffer[]
  /** The frame of the paused round. Tools that change the state drop it. */
  picture?: Buffer
}

/** For when the round has changed, or the game's view has drawn something else. */
export function forgetPicture(): void {
  drawnAhead.picture = undefined
}
