// The build makes these from a game's PNG and map files. Their bytes stay in flash, and take neither code nor heap.

let spriteCount = 0

/** A picture from the folder `pictures`. */
export class Sprite {
  /** @internal Each sprite has its own. */
  readonly number: number

  constructor(
    /** Of one frame, in pixels. */
    readonly width: number,
    readonly height: number,
    /** How many frames it has. */
    readonly frames: number,
    /** @internal */
    readonly pixels: Buffer,
  ) {
    this.number = spriteCount++
  }
}

/** What a game's maps share. A tile is known by the code of its letter. */
export interface TileSet {
  sheet: Sprite
  /** The letter of each frame of the sheet. */
  letters: string
  /** A byte for each code: 1 if that tile stops a box. */
  solid: Buffer
}

/** A level from the folder `maps`. The build has already drawn it as one picture. */
export class TileMap extends Sprite {
  constructor(
    width: number,
    height: number,
    pixels: Buffer,
    /** @internal */
    readonly tileSet: TileSet,
    /** @internal The letters of its file, row by row. */
    readonly written: Buffer,
    /** @internal The same without the starting places. */
    readonly tiles: Buffer,
  ) {
    super(width, height, 1, pixels)
  }
}
