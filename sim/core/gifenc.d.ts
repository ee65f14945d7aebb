declare module "gifenc/dist/gifenc.js" {
  export function GIFEncoder(): {
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette?: number[][]; delay: number; colorDepth: number },
    ): void
    finish(): void
    bytes(): Uint8Array
  }
}
