// Every call allocates its frame. The allocator walks the free blocks from the bottom of the heap
// until one fits, and then rewrites all the rest of that block. So a call is cheapest when the heap
// begins with a few short free blocks, and dear among many crumbs or in one large block.

/** Together a little more than the runtime allocates between two collections. */
const BLOCKS = 400
const BLOCK_BYTES = 40
const BLOCKS_PER_GAP = 16

// The bottom of the heap is held while the program loads, so that what it keeps lands higher up.
let blocks: Buffer[] = []
for (let i = 0; i < BLOCKS; i++) blocks.push(Buffer.alloc(BLOCK_BYTES))

/** Frees the bottom of the heap, but for a few blocks that keep the gaps from merging. */
export function releaseHeap(): void {
  const fences: Buffer[] = []
  for (let i = 0; i < BLOCKS; i += BLOCKS_PER_GAP) fences.push(blocks[i])
  blocks = fences
}
