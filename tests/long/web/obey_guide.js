// Does what the Spanish guide says, one tap a call, until it shows a lesson that is not among those
// `seen`, whose name it returns.
(seen) => {
  const find = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const lesson = find(".guide p")?.dataset.lesson;
  if (!lesson || lesson === "wait" || !find(".turn.yours, .proceed, .ending")) {
    return find(".felt")?.click();
  }
  if (!seen.includes(lesson)) return lesson;
  const words = find(".guide p").textContent;
  const named = /(?:[Pp]ulsa|luego) «(.+?)»/.exec(words)?.[1];
  const button = all(".controls button").find((each) => each.textContent.startsWith(named));
  if (find(".guide .main")) return find(".guide .main").click();
  if (lesson === "lay") find(".hand .card").click();
  if (lesson === "take") {
    const [, own, others] = /toca tu (.+), luego (.+) en la mesa/.exec(words);
    find(`.hand [aria-label="${own}"]`).click();
    for (const number of others.match(/\d+/g)) {
      const free = all(".spread [aria-pressed=false]");
      free.find((card) => parseInt(card.dataset.key) === Number(number)).click();
    }
  }
  if (["lay", "take"].includes(lesson)) return find(".controls .play").click();
  return (button ?? find(".offered .card") ?? find(".hand [aria-disabled=false]")).click();
};
