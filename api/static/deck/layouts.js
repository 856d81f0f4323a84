// Where things go on a card of 100 by 154. A spot is [x, y, scale, degrees turned].

const grid = (xs, ys, scale, turn = 0) => ys.flatMap((y) => xs.map((x) => [x, y, scale, turn]));

/** Oros and copas, by number. */
export const ROUND_PIPS = {
  2: grid([50], [45, 109], 1.1),
  3: [
    [68, 35, 0.86],
    [50, 77, 0.86],
    [32, 119, 0.86],
  ],
  4: grid([38, 67], [48, 106], 0.67),
  5: [...grid([38, 67], [39, 115], 0.66), [52.5, 77, 0.66]],
  6: grid([38, 67], [37, 77, 117], 0.65),
  7: [...grid([38, 67], [26, 91, 124], 0.62), [52.5, 58, 0.62]],
  8: grid([38, 66], [27, 60, 93, 126], 0.62),
  9: [...grid([37, 66], [22, 51, 103, 132], 0.56), [51.5, 77, 0.56]],
};

/** Espadas and bastos, by number. */
export const LONG_PIPS = {
  2: [
    [40, 77, 1.25],
    [67, 77, 1.25, 180],
  ],
  3: [
    [27, 100, 1.02],
    [50, 77, 1.02],
    [73, 54, 1.02],
  ],
  4: [...grid([38, 64], [44], 0.78), ...grid([38, 64], [110], 0.78, 180)],
  5: [...grid([34, 70], [44], 0.76), ...grid([34, 70], [110], 0.76, 180), [52, 77, 0.76]],
  6: [...grid([34, 54, 74], [44], 0.72), ...grid([26, 46, 66], [110], 0.72, 180)],
  7: [
    ...grid([34, 54, 74], [38], 0.68),
    ...grid([26, 46, 66], [116], 0.68, 180),
    [50, 77, 0.7, 90],
  ],
  8: [...grid([32, 49, 66, 83], [46], 0.63), ...grid([17, 34, 51, 68], [108], 0.63, 180)],
  9: grid([33, 51, 69], [31, 77, 123], 0.55),
};

/** Each ace is a list of [part, ...spot], drawn in order. */
export const ACES = {
  oros: [
    ["laurels", 50, 128, 1],
    ["bow", 50, 128, 1],
    ["crown", 50, 44, 1.4],
    ["oros", 50, 81, 1.6],
  ],
  copas: [
    ["laurels", 50, 131, 1],
    ["bow", 50, 131, 1],
    ["crown", 50, 48, 1.4],
    ["copas", 50, 86, 1.55],
  ],
  espadas: [
    ["laurels", 50, 97, 1.05],
    ["espadas", 50, 77, 1.65],
    ["ribbon", 51, 52, 0.68, -14],
  ],
  bastos: [
    ["laurels", 48, 113, 1],
    ["bastos", 51, 77, 1.62, 5],
    ["ribbon", 50, 70, 0.85, -12],
  ],
};

export const FIGURES = { 10: "sota", 11: "caballo", 12: "rey" };

/** The spot of each sign in a figure's raised hand. */
export const HELD = {
  oros: [78.5, 43.5, 0.72],
  copas: [79, 45, 0.74, 4],
  espadas: [79, 40, 0.76, 5],
  bastos: [79, 40, 0.76, 6],
};
