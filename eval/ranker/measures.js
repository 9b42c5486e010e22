// How well scores rank the answers of examples.

/** The measures of `graphrag eval` for issues. An answer that is no candidate has row -1, and its file may have none. */
export function measuresOf({ answers, answerFiles, files }, scores) {
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, 50);
  const fileOrder = [...new Set(order.map((row) => files[row]))];
  const worst = (ranks) => Math.max(...ranks.map((rank) => (rank < 0 ? Infinity : rank + 1)));
  const fileRank = worst(answerFiles.map((file) => fileOrder.indexOf(file)));
  const rank = worst(answers.map((row) => order.indexOf(row)));
  return {
    "file@1": fileRank <= 1,
    "file@5": fileRank <= 5,
    "function@1": rank <= 1,
    "function@10": rank <= 10,
    "function@30": rank <= 30,
    candidate: !answers.includes(-1),
  };
}

export function percentsOf(results) {
  const percent = (measure) => ((100 * results.filter((result) => result[measure]).length) / results.length).toFixed(1);
  return Object.keys(results[0])
    .map((measure) => `${measure} ${percent(measure)}`)
    .join("  ");
}
