// Filters the matrix. The page is complete without this script, which only hides and opens what is there.
"use strict";

const byId = (id) => document.getElementById(id);
const search = byId("search");
const projectChoice = byId("project");
const suspectBox = byId("suspect");
const stateBoxes = [...document.getElementsByName("state")];
const projects = [...document.querySelectorAll(".project")].map((element) => ({
  element,
  name: folded(element.querySelector("h3").textContent),
  rows: [...element.querySelectorAll(".requirement")],
  openBeforeFiltering: null,
}));
const total = projects.reduce((sum, project) => sum + project.rows.length, 0);
const searchedTexts = new Map();

function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

/** Read at the first search, so that opening a large page does not wait for it. */
function searchedText(row) {
  if (!searchedTexts.has(row)) {
    const parts = Array.from(row.querySelectorAll(".id, .words, .place"), (part) => part.textContent);
    searchedTexts.set(row, folded(parts.join(" ")));
  }
  return searchedTexts.get(row);
}

function chosenFilters() {
  return {
    states: stateBoxes.filter((box) => box.checked).map((box) => box.value),
    onlySuspect: suspectBox.checked,
    project: projectChoice.value,
    words: folded(search.value).split(/\s+/).filter(Boolean),
  };
}

function matches(row, project, filters) {
  if (filters.project && filters.project !== project.element.id) return false;
  if (filters.states.length && !filters.states.includes(row.dataset.state)) return false;
  if (filters.onlySuspect && !row.hasAttribute("data-suspect")) return false;
  return filters.words.every((word) => project.name.includes(word) || searchedText(row).includes(word));
}

/** A filter opens the projects to show its matches. Clearing it puts them back as the reader had them. */
function openOrRestore(project, isFiltering) {
  if (isFiltering) {
    project.openBeforeFiltering ??= project.element.open;
    project.element.open = true;
  } else if (project.openBeforeFiltering !== null) {
    project.element.open = project.openBeforeFiltering;
    project.openBeforeFiltering = null;
  }
}

function applyFilters() {
  const filters = chosenFilters();
  const isFiltering = Boolean(
    filters.states.length || filters.onlySuspect || filters.project || filters.words.length,
  );
  const shownStages = new Set();
  let shown = 0;
  for (const project of projects) {
    const shownBefore = shown;
    for (const row of project.rows) {
      const isMatch = matches(row, project, filters);
      row.toggleAttribute("hidden", !isMatch);
      if (isMatch) shown += 1;
    }
    project.element.hidden = shown === shownBefore;
    if (!project.element.hidden) shownStages.add(project.element.dataset.stage);
    openOrRestore(project, isFiltering);
  }
  for (const heading of document.querySelectorAll("h2[data-stage]")) {
    heading.hidden = !shownStages.has(heading.dataset.stage);
  }
  byId("nothing").hidden = shown > 0;
  byId("clear").hidden = !isFiltering;
  byId("shown").value = isFiltering ? `${shown.toLocaleString("en")} of ${total.toLocaleString("en")} shown` : "";
}

function clearFilters() {
  for (const box of [...stateBoxes, suspectBox]) box.checked = false;
  projectChoice.value = "";
  search.value = "";
  search.focus();
  applyFilters();
}

/** In a tab of VS Code, each place leads to its line. */
function linkPlaces(editor) {
  const open = ({ target }) => target.matches(".place") && editor.postMessage(target.textContent);
  for (const place of document.querySelectorAll(".place")) Object.assign(place, { role: "link", tabIndex: 0 });
  document.addEventListener("click", open);
  document.addEventListener("keydown", (event) => event.key === "Enter" && open(event));
}

if (globalThis.acquireVsCodeApi) linkPlaces(globalThis.acquireVsCodeApi());
document.addEventListener("input", applyFilters);
byId("clear").addEventListener("click", clearFilters);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
    search.select();
  }
});
byId("states").disabled = false;
byId("tools").hidden = false;
