// Where things go on a card of 100 by 154. A spot is [x, y, scale, degrees turned].

const grid = (xs, ys, scale, turn = 0) => ys.flatMap((y) => xs.map((x) => [x, y, scale, turn]));

/** Oros and copas, by number. */
export const ROUND_PIPS = {
  2: grid([50], [46, 108], 1.15),
  3: [[50, 36, 0.92], [50, 77, 0.92], [50, 118, 0.92]],
  4: grid([36, 67], [52, 106], 0.72),
  5: [...grid([37, 67], [38, 116], 0.68), [52, 77, 0.76]],
  6: grid([37, 66], [35, 76, 117], 0.66),
  7: [...grid([37, 66], [27, 92, 124], 0.62), [51.5, 58, 0.62]],
  8: grid([37, 65], [27, 60, 93, 126], 0.62),
  9: [...grid([37, 66], [22, 51, 103, 132], 0.56), [51.5, 77, 0.56]],
};

/** Espadas and bastos, by number. */
export const LONG_PIPS = {
  2: [[38, 77, 1.35], [65, 77, 1.35, 180]],
  3: [[50, 80, 1.35, -19], [50, 80, 1.35, 19], [50, 77, 1.45]],
  4: [...grid([38, 64], [44], 0.78), ...grid([38, 64], [110], 0.78, 180)],
  5: [...grid([34, 68], [44], 0.76), ...grid([34, 68], [110], 0.76, 180), [51, 77, 0.76]],
  6: [...grid([32, 51, 70], [44], 0.74), ...grid([32, 51, 70], [110], 0.74, 180)],
  7: [...grid([32, 51, 70], [39], 0.68), ...grid([32, 51, 70], [115], 0.68, 180), [51, 77, 0.74, 90]],
  8: [...grid([32, 49, 66, 83], [44], 0.66), ...grid([17, 34, 51, 68], [110], 0.66, 180)],
  9: grid([33, 51, 69], [31, 77, 123], 0.55),
};

/** Each ace is a list of [part, ...spot], drawn in order. */
export const ACES = {
  oros: [["laurels", 50, 126, 1], ["crown", 50, 44, 1.45], ["oros", 50, 80, 1.6]],
  copas: [["laurels", 50, 129, 1.05], ["crown", 52, 39, 1.3], ["copas", 52, 82, 1.7]],
  espadas: [["laurels", 50, 88, 1.05], ["espadas", 50, 77, 1.65], ["ribbon", 50, 66, 0.75, -14]],
  bastos: [["laurels", 50, 108, 1.05], ["bastos", 51, 77, 1.65, 5], ["ribbon", 50, 70, 0.85, -12]],
};

/** The spot of each sign when its grip is in a hand at (x, y). */
const heldAt = (x, y) => ({
  oros: [x + 1, y - 17, 0.76],
  copas: [x + 0.5, y - 17, 0.8],
  espadas: [x + 2, y - 20, 0.76, 5],
  bastos: [x + 2, y - 20, 0.76, 6],
});

export const FIGURES = {
  10: { figure: "sota", holds: heldAt(76, 59) },
  11: { figure: "caballo", holds: heldAt(77, 57) },
  12: { figure: "rey", holds: heldAt(77, 60) },
};
