// The classifier crate's `neighbours/scan.rs` and `ties.rs` again, for the page's stored messages.

/**
 * @typedef {Mail & {hash: number, is_fit_to_project?: boolean, words: Set<string>}} Stored
 * @typedef {{message: Stored, shared: number, size: number, peers: number}} Neighbour
 * @typedef {ReturnType<typeof classify>} Classified
 * @typedef {{messages: number, settledBy: "fewest_words" | "commonest_label" | "content_hash"}} Tie
 */

/**
 * A fraction that rises and falls with the similarity, so that rounding never makes a tie.
 * @type {Record<Measure, (neighbour: Neighbour, querySize: number) => [number, number]>}
 */
const FRACTIONS = {
  Overlap: ({ shared }) => [shared, 1],
  Jaccard: ({ shared, size }, querySize) => [shared, querySize + size - shared],
  Cosine: ({ shared, size }) => [shared * shared, size],
};

/**
 * @param {Set<string>} query
 * @param {Stored[]} stored
 * @param {string[]} labels Commonest first.
 * @param {Measure} measure
 */
export function classify(query, stored, labels, measure) {
  // 1. For every stored message, count the distinct words that it shares with the query.
  const words = [...query];
  const neighbours = stored
    .map((message) => {
      const shared = words.filter((word) => message.words.has(word)).length;
      return { message, shared, size: message.words.size, peers: 0 };
    })
    .filter(({ shared }) => shared > 0);

  // 2. Take the stored message with the highest count.
  const moreSimilar = (/** @type {Neighbour} */ a, /** @type {Neighbour} */ b) => {
    const [first, second] = [a, b].map((one) => FRACTIONS[measure](one, query.size));
    return second[0] * first[1] - first[0] * second[1];
  };
  countPeers(neighbours);
  neighbours.sort(
    (a, b) =>
      moreSimilar(a, b) ||
      a.size - b.size ||
      b.peers - a.peers ||
      a.message.hash - b.message.hash ||
      labels.indexOf(a.message.label) - labels.indexOf(b.message.label),
  );

  // 3. Answer with its label. With no neighbour at all, answer with the commonest.
  const label = neighbours[0]?.message.label ?? labels[0];
  const tied = neighbours.filter((other) => moreSimilar(neighbours[0], other) === 0);
  return { label, neighbours, tie: describeTie(tied) };
}

/**
 * How many stored messages of each one's label are as similar and as long, itself included.
 * @param {Neighbour[]} neighbours
 */
function countPeers(neighbours) {
  const alike = Map.groupBy(
    neighbours,
    ({ shared, size, message }) => `${shared} ${size} ${message.label}`,
  );
  for (const peers of alike.values()) {
    for (const neighbour of peers) neighbour.peers = peers.length;
  }
}

/**
 * @param {Neighbour[]} tied Winner first.
 * @returns {Tie | null}
 */
function describeTie(tied) {
  if (tied.length < 2) return null;
  const [winner, messages] = [tied[0], tied.length];
  const differs = (/** @type {Neighbour} */ other) => other.message.label !== winner.message.label;
  const rival = tied.find(differs) ?? tied[1];
  if (rival.size !== winner.size) return { messages, settledBy: "fewest_words" };
  const isSameText = rival.message.hash === winner.message.hash;
  const byLabel = rival.peers !== winner.peers || (isSameText && differs(rival));
  return { messages, settledBy: byLabel ? "commonest_label" : "content_hash" };
}
