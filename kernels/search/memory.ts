// One stack of memory. The columns lie at the bottom, then the points of the current subset, then its open
// cells. Space is given back by lowering `top`, so nothing is ever freed or cleared one by one.

/** A bare array: no length and no bounds checks. */
@unmanaged
export class Span<T> {
  @inline
  @operator('[]')
  get(index: i32): T {
    return load<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()), value);
  }

  /** The elements from one on. */
  @inline
  from(index: i32): Span<T> {
    return changetype<Span<T>>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  /** The 32-bit elements at four indices. */
  @inline
  gather(indices: Span<i32>): v128 {
    const base = changetype<usize>(this);
    const four = changetype<usize>(indices);
    const one = v128.load32_zero(base + 4 * load<u32>(four, 0));
    const two = v128.load32_lane(base + 4 * load<u32>(four, 4), one, 1);
    const three = v128.load32_lane(base + 4 * load<u32>(four, 8), two, 2);
    return v128.load32_lane(base + 4 * load<u32>(four, 12), three, 3);
  }

  /** The 16 bytes that start at an element. */
  @inline
  lanes(index: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline
  setLanes(index: i32, value: v128): void {
    v128.store(changetype<usize>(this) + ((<usize>index) << alignof<T>()), value);
  }
}

export let top: usize = (__heap_base + 15) & ~15;
let capacity: u64 = 0;

function grow(): void {
  const pages = <i32>(top >> 16) + 1 - memory.size();
  if (pages > 0 && memory.grow(max(pages, memory.size() >> 1)) < 0 && memory.grow(pages) < 0) unreachable();
  capacity = (<u64>memory.size()) << 16;
}

/** Takes uncleared space, aligned to 16 bytes. */
export function take(bytes: usize): usize {
  const start = top;
  top += (bytes + 15) & ~15;
  if (top < start) unreachable();
  if (<u64>top > capacity) grow();
  return start;
}

export function release(mark: usize): void {
  top = mark;
}

export function span<T>(length: i32): Span<T> {
  return changetype<Span<T>>(take((<usize>length) << alignof<T>()));
}

export function zeros<T>(length: i32): Span<T> {
  const bytes = (<usize>length) << alignof<T>();
  const start = take(bytes);
  for (let offset: usize = 0; offset < bytes; offset += 16) v128.store(start + offset, i32x4.splat(0));
  return changetype<Span<T>>(start);
}

export function record<T>(): T {
  return changetype<T>(take(offsetof<T>()));
}
