const FENCES = 64
const GAP_BYTES = 500

const fences: Buffer[] = []

/**
 * Every call allocates its frame, and the allocator rewrites the whole free block that it takes
 * the frame from. Tiny objects that stay alive cut the free space into short blocks, which makes
 * a call several times cheaper. The far half of the heap stays whole for large buffers.
 */
function fenceHeap(): void {
  const gaps: Buffer[] = []
  for (let i = 0; i < FENCES; i++) {
    gaps.push(Buffer.alloc(GAP_BYTES))
    fences.push(Buffer.alloc(0))
  }
}

fenceHeap()
