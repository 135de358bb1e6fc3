// Loaded into a measured process, which then reports its own CPU time and memory when asked.
process.on('disconnect', () => process.exit());
process.on('message', (collect) => {
  if (collect) globalThis.gc();
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const { heapUsed, rss } = process.memoryUsage();
  process.send({
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMb: maxRSS / 1024,
    heapMb: heapUsed / 2 ** 20,
    rssMb: rss / 2 ** 20,
  });
});
