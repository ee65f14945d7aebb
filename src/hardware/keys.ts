/** The arrows go clockwise, so `arrow ^ OPPOSITE` is the opposite one. */
export enum Key {
  Up,
  Right,
  Down,
  Left,
  /** Any key that is no arrow: the BOOT button, on a board. */
  Other,
  /** Only simulators have it. */
  Pause,
}

export const OPPOSITE = 2
