/** True if two boxes share a pixel. Each is given as its left, top, width and height. */
export function overlap(
  x: number,
  y: number,
  width: number,
  height: number,
  otherX: number,
  otherY: number,
  otherWidth: number,
  otherHeight: number,
): boolean {
  if (!(x < otherX + otherWidth && otherX < x + width && y < otherY + otherHeight && otherY < y + height)) return false
  return width > 0 && height > 0 && otherWidth > 0 && otherHeight > 0
}
