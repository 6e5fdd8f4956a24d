// The participant's page. It holds all the current questions, so that answering needs no connection.

import { morph } from "./morph.js";
import { Link } from "./phone-link.js";
import "./scale.js";

const COACH_PATIENCE = 1500;
const $ = (id) => document.getElementById(id);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const idOf = ({ node, first, second }) => [node.id, first.id, second.id].join();

let state = null;
let questions = [];
// The question on show; past the last one, the person has finished.
let at = 0;
let sequence = 0;
// While the coach is at work: the position that it will go on to, and what it found.
let coaching = null;
let shown = null;
const link = new Link(hear);

function hear({ state: next, refused, problem }) {
  if (next) adopt(next);
  if (problem || refused?.length) tell(problem ?? refused[0]);
  draw();
  if (state?.revealed) fetchResult();
}

function tell(problem) {
  $("problem").textContent = problem;
  $("problem").hidden = !problem;
}

function adopt(next) {
  const part = (each) => [each.name, each.round, ...each.nodes.map((node) => node.id)].join();
  const samePart = state && part(state) === part(next);
  const place = state ? samePart && questions[at] && idOf(questions[at]) : history.state?.[part(next)];
  state = { ...next, part: part(next) };
  questions = next.nodes.flatMap((node) =>
    node.pairs.map(([i, j, step, done]) => ({ node, first: node.items[i], second: node.items[j], step, done })),
  );
  for (const sent of link.waiting.filter((each) => each.round === next.round)) {
    const question = questions.find((each) => idOf(each) === [sent.node, sent.first, sent.second].join());
    if (question) Object.assign(question, { step: sent.step, done: true });
  }
  sequence = Math.max(sequence, next.sequence, ...link.waiting.map((sent) => sent.sequence));
  const kept = questions.findIndex((each) => idOf(each) === place);
  at = kept >= 0 ? kept : firstOpen();
  coaching = null;
}

function firstOpen() {
  const index = questions.findIndex((each) => !each.done);
  return index >= 0 ? index : questions.length;
}

function give(step) {
  const question = Object.assign(questions[at], { step, done: true });
  // The time keeps two tabs of one phone in order.
  sequence = Math.max(sequence + 1, Date.now());
  const { node, first, second } = question;
  link.outbox.add({ round: state.round, node: node.id, first: first.id, second: second.id, step, sequence });
  tell("");
  draw();
}

function go(index, coach = null) {
  at = index < questions.length ? index : firstOpen();
  coaching = coach;
  draw();
}

async function next() {
  const asked = questions[at];
  if (!asked.done) give(asked.step);
  const after = coaching?.after ?? at + 1;
  const endsPart = coaching || questions[after]?.node !== asked.node;
  if (!endsPart || asked.node.items.length < 3 || !link.online) return go(after);
  $("next").disabled = true;
  const slow = new Promise((resolve) => setTimeout(resolve, COACH_PATIENCE, {}));
  const { coach } = await Promise.race([link.send({ check: asked.node.id }), slow]);
  $("next").disabled = false;
  if (!questions[at] || idOf(questions[at]) !== idOf(asked)) return;
  if (!coach) return go(after);
  const start = questions.findIndex((each) => each.node.id === asked.node.id);
  $("contradiction").textContent = coach.message;
  $("revisit").replaceChildren(...coach.pairs.map((pair) => revisitButton(start + pair, after)));
  go(at, { after, speaking: true });
}

function revisitButton(index, after) {
  const { first, second } = questions[index];
  const button = document.createElement("button");
  button.textContent = `Look again: ${first.name} or ${second.name}`;
  button.onclick = () => go(index, { after });
  return button;
}

function currentScreen() {
  if (state.name === null) return "join";
  if (!state.open) return "closed";
  if (coaching?.speaking) return "coach";
  return at < questions.length ? "question" : "finished";
}

function draw() {
  $("status").textContent = status();
  if (!state) return;
  const screen = currentScreen();
  for (const section of document.querySelectorAll("[data-screen]")) section.hidden = section.id !== screen;
  $("title").textContent = state.title;
  $("who").textContent = state.name === null ? "" : `${state.name} · Round ${state.round}`;
  $("result").hidden = !(state.revealed && ["finished", "closed"].includes(screen));
  if (screen === "question") drawQuestion(questions[at]);
  const skipped = questions.filter((each) => each.step === null).length;
  $("skipped").hidden = !skipped;
  $("skipped").textContent = `Answer the ${plural(skipped, "question")} I skipped`;
  $("paced").hidden = !state.paced;
  $("review").hidden = !questions.length;
  if (shown === (shown = `${state.part} ${screen} ${at}`)) return;
  $(screen).querySelector("h2")?.focus({ preventScroll: true });
  // The tab's history entry outlasts a refresh, and a locked phone that unloads the page.
  history.replaceState(at < questions.length ? { [state.part]: idOf(questions[at]) } : null, "");
}

function drawQuestion({ node, first, second, step, done }) {
  $("count").textContent = `Question ${at + 1} of ${questions.length}`;
  Object.assign($("progress"), { max: questions.length, value: questions.filter((each) => each.done).length });
  $("asking").textContent = node.name ? `${node.question} for ` : node.question;
  $("node").textContent = node.name;
  const carried = !done && step !== null;
  $("carried").hidden = !carried;
  $("hint").hidden = carried;
  const style = `--first:${first.colour};--second:${second.colour}`;
  for (const [name, value] of Object.entries({ first: first.name, second: second.name, value: step ?? "", style })) {
    if ($("scale").getAttribute(name) !== String(value)) $("scale").setAttribute(name, value);
  }
  $("back").disabled = at === 0;
  $("next").textContent = step === null ? "Skip" : carried ? "Keep" : "Next";
  $("next").classList.toggle("primary", step !== null);
}

function status() {
  const count = link.waiting.length;
  if (!link.online) return count ? `Offline. ${plural(count, "answer")} kept on this phone.` : "Offline. Reconnecting…";
  if (!state?.name) return "";
  if (count && !state.open) return `${plural(count, "answer")} came too late, and will count if the round reopens.`;
  return count ? "Saving…" : "Saved";
}

async function fetchResult() {
  if ($("result").hidden || !link.online) return;
  try {
    const response = await fetch(`${location.pathname}/result`);
    if (response.ok) morph($("result"), await response.text());
  } catch (error) {
    console.warn(error);
  }
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  tell("");
  link.send({ name: $("name").value });
};
$("scale").onchange = ({ target }) => give(target.value === "" ? null : Number(target.value));
$("next").onclick = next;
$("back").onclick = () => go(at - 1);
$("keep").onclick = () => go(coaching.after);
$("review").onclick = () => go(0);
$("skipped").onclick = () => go(questions.findIndex((each) => each.step === null));
link.send();
