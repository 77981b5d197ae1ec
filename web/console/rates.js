// What happened between two readings of the services' counters.

/**
 * A figure is null when nothing happened that it could be worked out from.
 * @typedef {{ statements: number | null, hitRate: number | null, p95: number | null }} Rates
 */

/** @param {Api.Overview} before @param {Api.Overview} after @returns {Rates} */
export function ratesBetween(before, after) {
  const seconds = (Date.parse(after.at) - Date.parse(before.at)) / 1000;
  if (before.counting_since !== after.counting_since || seconds <= 0)
    return { statements: null, hitRate: null, p95: null };

  const [old, now] = [before.counters, after.counters];
  const hits = now.cache_hits - old.cache_hits;
  const lookups = hits + now.cache_misses - old.cache_misses;
  const latency = now.latency.map((bucket, index) => ({
    ...bucket,
    requests: bucket.requests - (old.latency[index]?.requests ?? 0),
  }));
  return {
    statements: (now.sql_statements - old.sql_statements) / seconds,
    hitRate: lookups > 0 ? hits / lookups : null,
    p95: quantile(0.95, latency),
  };
}

/**
 * As Prometheus does it: evenly within a bucket, and at most the last bound.
 * @param {number} share
 * @param {Api.LatencyBucket[]} buckets
 */
function quantile(share, buckets) {
  let rank = share * buckets.reduce((sum, { requests }) => sum + requests, 0);
  let lower = 0;
  for (const { up_to_seconds: upper, requests } of buckets) {
    if (requests > 0 && rank <= requests)
      return lower + (Math.max(upper - lower, 0) * rank) / requests;
    rank -= requests;
    lower = upper;
  }
  return null;
}
