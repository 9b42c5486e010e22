// A limit on processor time. Unlike a deadline, it does not run out while the process is stopped, the machine sleeps, or
// other programs have the cores.

/** Reading the processor's time is a system call, which a short job never makes. */
const MS_PER_READING = 50;

export class WorkLimit {
  private spentMs = 0;
  private wallMs = performance.now();
  private processorMs: number | undefined = undefined;

  constructor(readonly limitMs: number) {}

  /** Ask often. Node 20 only tells the time of all threads together, so each stretch counts for no longer than it lasted. */
  isSpent(): boolean {
    const wallMs = performance.now();
    if (wallMs - this.wallMs >= MS_PER_READING) {
      const { user, system } = process.cpuUsage();
      const processorMs = (user + system) / 1000;
      this.spentMs += Math.min(wallMs - this.wallMs, processorMs - (this.processorMs ?? processorMs));
      this.wallMs = wallMs;
      this.processorMs = processorMs;
    }
    return this.spentMs >= this.limitMs;
  }
}
