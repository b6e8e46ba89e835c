"use strict";

for (const table of document.querySelectorAll(".sortable")) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      // Ranks and names start upward, and scores downward.
      const before = heading.getAttribute("aria-sort");
      const ascends = before ? before === "descending" : column < 2;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
      const value = (row) => row.cells[column].dataset.value ?? row.cells[column].textContent;
      const compare = (a, b) => (column === 1 ? value(a).localeCompare(value(b)) : value(a) - value(b));
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((a, b) => (ascends ? compare(a, b) : compare(b, a))));
    });
  });
}

for (const game of document.querySelectorAll(".game")) {
  const slider = game.querySelector("input");
  if (!slider) continue;
  const moves = game.dataset.moves.split(" ");
  const show = () => {
    const ply = slider.valueAsNumber;
    for (const stone of game.querySelectorAll("[data-ply]")) stone.classList.toggle("later", Number(stone.dataset.ply) > ply);
    for (const mark of game.querySelectorAll(".mark")) mark.classList.toggle("later", Number(game.dataset.end) > ply);
    const move = ply ? moves[ply - 1].replace(":--", " passes").replace(":", " plays ") : "the start";
    game.querySelector("output").textContent = `Move ${ply} of ${moves.length}: ${move}`;
  };
  for (const button of game.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.step);
      show();
    });
  }
  slider.addEventListener("input", show);
  show();
}

addEventListener("beforeprint", () => document.querySelectorAll(".game").forEach((game) => (game.open = true)));
