// Life as students write it, with one of the usual mistakes or none. Nothing here uses the product.

export function step(board, mistake?: string) {
  const [rows, cols] = [board.length, board[0].length];
  const next = mistake === "in-place" ? board : board.map((row) => [...row]);
  const at = (row, col) => {
    if (mistake === "torus") return board[(row + rows) % rows][(col + cols) % cols];
    return (mistake === "negative-index" ? board.at(row)?.at(col) : board[row]?.[col]) ?? 0;
  };
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      let count = mistake === "counts-itself" ? 0 : -board[row][col];
      for (let down = -1; down <= 1; down++)
        for (let across = -1; across <= 1; across++) count += at(row + down, col + across);
      if (mistake === "missed-neighbor") count -= at(row + 1, col + 1);
      const isEdge = row === 0 || col === 0 || row === rows - 1 || col === cols - 1;
      if (isEdge && mistake === "frozen-edges") continue;
      const lives = count === 3 || (count === 2 && board[row][col] === 1 && mistake !== "rule");
      next[row][col] = Number(lives && !(isEdge && mistake === "cleared-edges"));
    }
  }
  if (mistake === "generations") return step(next);
  return mistake === "transposed" ? next[0].map((_, col) => next.map((row) => row[col])) : next;
}

export const soup = (rows, cols, chance, random) =>
  Array.from({ length: rows }, () => Array.from({ length: cols }, () => Number(random() < chance)));

/** Rows of a chance and the average survivors at it. */
export function experiment({ size, generations, trials, mistake }, random) {
  return Array.from({ length: 11 }, (_, tenth) => {
    const draw = () =>
      soup(size, size, mistake === "inverted" ? 1 - tenth / 10 : tenth / 10, random);
    const first = draw();
    let total = 0;
    for (let trial = 0; trial < trials; trial++) {
      let board = mistake === "same-soup" ? structuredClone(first) : draw();
      for (let left = generations; left > 0; left--) board = step(board, mistake);
      total += board.flat().filter(Boolean).length;
    }
    return [tenth * 0.1, total / trials];
  });
}
