// Turns the pages of an election: election.c drew a whole picture for each round.
/* global startPlayer */
"use strict";

function playElection() {
  const frames = [...document.querySelectorAll(".frame")];
  const columns = [...document.querySelectorAll(".column")];
  const { seek } = startPlayer((shown) => {
    frames.forEach((frame, i) => frame.toggleAttribute("hidden", i !== shown));
    columns.forEach((column, i) => {
      column.classList.toggle("current", i === shown);
      column.classList.toggle("later", i > shown);
    });
    return frames[shown].getAttribute("data-status") || "";
  });
  columns.forEach((column, i) => column.addEventListener("click", () => seek(i)));
}

playElection();
