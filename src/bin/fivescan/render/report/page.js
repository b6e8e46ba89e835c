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

const playerSection = document.querySelector("#player");
if (playerSection) {
  const { names, pairs } = JSON.parse(document.querySelector("#lookup").textContent);
  const chooser = playerSection.querySelector("select");
  names.forEach((name, number) => chooser.add(new Option(name, number)));
  const show = () => {
    const body = playerSection.querySelector("tbody");
    body.replaceChildren();
    for (const [a, b, winsOfA, winsOfB, draws] of pairs) {
      if (a !== chooser.selectedIndex && b !== chooser.selectedIndex) continue;
      const [opponent, wins, losses] = a === chooser.selectedIndex ? [b, winsOfA, winsOfB] : [a, winsOfB, winsOfA];
      const row = body.insertRow();
      row.append(Object.assign(document.createElement("th"), { scope: "row", className: "name", textContent: names[opponent] }));
      const score = (100 * (wins + draws / 2)) / (wins + losses + draws);
      for (const figure of [wins, losses, draws, `${score.toFixed(1)}%`]) row.insertCell().textContent = figure;
    }
  };
  const follow = () => {
    const number = location.hash.match(/^#player-(\d+)$/)?.[1];
    if (number) {
      chooser.value = number;
      playerSection.scrollIntoView();
      chooser.focus();
    }
    show();
  };
  chooser.addEventListener("change", show);
  addEventListener("hashchange", follow);
  follow();
}

addEventListener("beforeprint", () => document.querySelectorAll(".game").forEach((game) => (game.open = true)));
