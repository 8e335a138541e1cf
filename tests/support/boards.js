/** A square board of string rows, the same for the same seed. */
export function randomBoard(size, density, seed = 1) {
  let state = seed;
  const cell = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 < density ? "1" : "0";
  };
  return Array.from({ length: size }, () => Array.from({ length: size }, cell).join(""));
}

/** Runs until its time limit. Sparser boards do not: the archers kill every enemy. */
export const endlessCastle = { board: randomBoard(200, 0.08), range: 20, archers: 16 };
