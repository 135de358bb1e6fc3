// Loaded into a measured process, which then reports its own CPU time, memory and queries when asked.
import { createRequire } from 'node:module';

const queries = { transactions: 0, reads: 0, keys: 0, rows: 0 };

/** The bot's note of its own uptime and its sweep for jobs go on whether anyone plays or not, so they are left out. */
function countQueries() {
  const { Database } = createRequire(process.argv[1])('sqlite3');
  const { all } = Database.prototype;
  const open = new Map();
  Database.prototype.all = function (sql, ...rest) {
    const values = rest.flat().filter((value) => typeof value === 'string');
    if (sql.startsWith('BEGIN')) open.set(this, { transactions: 1, reads: 0, keys: 0, rows: 0 });
    const counts = open.get(this) ?? queries;
    if (sql.startsWith('SELECT') && values[0] !== 'job/') {
      counts.reads += 1;
      if (sql.includes('json_each')) counts.keys += JSON.parse(values[0]).length;
    }
    if (sql.startsWith('INSERT')) counts.rows += values.length / 2;
    if (sql.startsWith('DELETE')) counts.rows += JSON.parse(values[0]).length;
    if (values[0]?.startsWith('meta/uptime')) counts.isIdle = true;
    if (sql === 'COMMIT' && open.delete(this) && !counts.isIdle)
      for (const name in counts) queries[name] += counts[name];
    return all.call(this, sql, ...rest);
  };
}

if (process.env.COUNT_QUERIES) countQueries();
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
    queries,
  });
});
