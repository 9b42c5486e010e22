// Room for the arrays that extracting one file needs, which come to ten times its text. As buffers of their own they wait for
// the collector by the tens of megabytes, and the C library keeps that memory after the thread has ended.
const ROOM = 1 << 20;

let room: Int32Array | undefined;
let used = 0;

/** From now on, each call of this voids the arrays that were handed out. It is for a thread that does one file at a time. */
export function reuseScratch(): void {
  room ??= new Int32Array(ROOM);
  room.fill(0, 0, used);
  used = 0;
}

/** Zeros. They must not outlast the file in hand. */
export function scratchIntegers(length: number): Int32Array {
  return room && used + length <= ROOM ? room.subarray(used, (used += length)) : new Int32Array(length);
}

export function releaseScratch(): void {
  room = undefined;
  used = 0;
}
