import { fences, GAPS, held } from "./heap-reserve"

// Every call allocates its frame. The allocator walks the free blocks from the bottom of the heap
// until one fits, and then rewrites all the rest of that block. So a call is cheapest when the heap
// begins with a few short free blocks, and slow among many tiny blocks or in one large block.

// Objects never move, and start-up would scatter lasting objects all over the heap. So this file reserves both ends
// during start-up, and heap-reserve.ts then frees them: the bottom as those short blocks, the top for large buffers.

/** So that a gap also holds a copy of the frame. */
const GAP_BYTES = 1100
const FENCE_BYTES = 16
/** Allocating this much brings on a collection. */
const COLLECTED_BYTES = 17000
/** They fill the holes that this collection leaves: four of each size, from the largest down by halves. */
const PLUGS = 24
const LARGEST_PLUG = 192
const MIDDLE_BYTES = 20000
const TOP_BYTES = 12000

// Nothing else may be allocated in between, so the lists have their full length at once.
held.insert(0, GAPS + 1)
fences.insert(0, GAPS + PLUGS)
Buffer.alloc(COLLECTED_BYTES)
for (let i = 0; i < PLUGS; i++) fences[GAPS + i] = Buffer.alloc((LARGEST_PLUG >> (i >> 2)) - 4)
for (let i = 0; i < GAPS; i++) {
  held[i] = Buffer.alloc(GAP_BYTES)
  fences[i] = Buffer.alloc(FENCE_BYTES)
}
held[GAPS] = Buffer.alloc(MIDDLE_BYTES)
held[GAPS] = Buffer.alloc(TOP_BYTES)
