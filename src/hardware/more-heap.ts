// The build imports this before games with so many pictures and maps that the middle of the heap cannot hold them.
// The top stays reserved, since saving a round needs a large buffer.

import { releaseGaps } from "./heap-reserve"

releaseGaps(10)
