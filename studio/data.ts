import type { Texts } from "../builder/compiler"
import type { PreparedGame } from "../builder/game"

// What the bundler puts into the page and into its worker. Files are packed, and pictures are PNGs in base64.

export interface StudioData {
  starters: { files: string; picture: string }[]
  builtIn: { id: string; name: string }[]
  /** What VS Code needs in a game's folder. */
  editorFiles: string
}

export interface WorkerData {
  sources: Texts
  builtIn: Omit<PreparedGame, "runner">[]
  /** The built-in games', as a CommonJS module. */
  migrations: string
}

declare global {
  const STUDIO_DATA: StudioData
  const WORKER_DATA: WorkerData
}
