// Shows the server's state and sends it actions. Corpus text only ever becomes text nodes.
const POLL_MILLISECONDS = 1000;
// By the key's position, so that they work on any keyboard layout.
const COMMANDS_BY_KEY = {
  Enter: "accept", NumpadEnter: "accept", KeyL: "type", KeyX: "strike", KeyM: "move",
  KeyS: "skip", KeyU: "undo", KeyF: "search", ArrowUp: "up", ArrowDown: "down",
  Digit2: "second", Digit3: "third",
};

const getElement = (id) => document.getElementById(id);
const formatCount = (count) => count.toLocaleString("en");
const formatPercent = (share) => `${Math.round(100 * share)}%`;
let state, selectedIndex = 0, isFinished = false;

function createElement(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function createWord(text) {
  return Object.assign(createElement("bdi", text), { lang: state.lang, className: "word" });
}

function highlightWord(sentence, word) {
  const pattern = `(?<![\\p{L}\\p{M}])(${RegExp.escape(word)})(?![\\p{L}\\p{M}])`;
  const parts = sentence.split(new RegExp(pattern, "iu"));
  return parts.map((part, index) => (index % 2 ? createElement("b", part) : part));
}

function createMemberRow(member, index) {
  const row = getElement("member").content.firstElementChild.cloneNode(true);
  row.dataset.index = index;
  row.classList.toggle("moved", Boolean(member.moved_to));
  row.querySelector(".form").append(member.word);
  row.querySelector(".count").append(formatCount(member.count));
  row.querySelector(".sentence").append(...highlightWord(member.sentence, member.word));
  row.querySelector("[data-command=strike]").title = `Its lemma becomes ${member.other_lemma}`;
  if (member.moved_to) row.querySelector(".target").append("→ ", createWord(member.moved_to));
  for (const element of row.querySelectorAll(".word")) element.lang = state.lang;
  return row;
}

function renderCard() {
  const { card } = state;
  getElement("card").hidden = !card;
  getElement("notice").hidden = Boolean(card);
  getElement("notice").textContent = "Every cluster is answered or skipped. Search, or finish.";
  if (!card) return;
  const [[lemma, probability], ...others] = card.candidates;
  Object.assign(getElement("lemma"), { textContent: lemma, lang: state.lang });
  getElement("probability").textContent = formatPercent(probability);
  getElement("candidates").replaceChildren(others.length ? "or of" : "", ...others.map(
    ([other, share], index) => {
      const key = createElement("kbd", index + 2);
      const button = createElement("button", createWord(other), ` ${formatPercent(share)} `, key);
      button.dataset.command = ["second", "third"][index];
      return button;
    }));
  getElement("members").replaceChildren(...card.members.map(createMemberRow));
  getElement("others").replaceChildren(
    card.hidden_count ? `${formatCount(card.hidden_count)} rarer forms may come later. ` : "",
    card.confirmed.length ? "Confirmed already: " : "",
    ...card.confirmed.flatMap((word, index) => [index ? ", " : "", createWord(word)]));
  selectMember(selectedIndex);
}

function renderProgress() {
  const { confirmed_tokens: confirmed, token_count: total, changes } = state;
  Object.assign(getElement("progress"), { max: total, value: confirmed });
  getElement("confirmed").textContent =
    `${formatCount(confirmed)} of ${formatCount(total)} tokens confirmed`;
  getElement("undo").disabled = !state.can_undo;
  getElement("round").replaceChildren(
    state.training_error || (state.is_training ? "Training…" : "Trained on every answer."),
    changes.length ? ` The last round changed ${formatCount(state.changed_count)} other labels: ` : "",
    ...changes.flatMap(([word, old, label], index) => [
      index ? ", " : "", createWord(word), " (", createWord(old), " → ", createWord(label), ")",
    ]));
}

function selectMember(index) {
  const rows = [...getElement("members").rows];
  selectedIndex = Math.max(Math.min(index, rows.length - 1), 0);
  rows.forEach((row, other) => (row.ariaCurrent = other === selectedIndex ? "true" : null));
  rows[selectedIndex]?.scrollIntoView({ block: "nearest" });
}

// Only a response to an action changes the card, so a key never acts on one that was not seen.
async function sendRequest(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  const received = await response.json();
  if (body || !state) {
    const listForms = (shown) => shown?.card?.members.map((member) => member.form).join();
    if (listForms(received) !== listForms(state)) selectedIndex = 0;
    state = received;
    getElement("error").textContent = state.error;
    renderCard();
  } else {
    state = { ...received, version: state.version, card: state.card };
  }
  renderProgress();
}

function sendAction(action, text = "") {
  return sendRequest("action", { version: state.version, action, index: selectedIndex, text });
}

async function promptForAction(action, question, initial = "") {
  const dialog = getElement("prompt"), input = getElement("answer");
  getElement("question").replaceChildren(...question);
  Object.assign(input, { value: initial, lang: state.lang });
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue) await sendAction(action, input.value);
}

function acceptCandidate(index) {
  const candidate = state.card.candidates[index];
  return candidate && sendAction("accept", candidate[0]);
}

const GLOBAL_COMMANDS = {
  undo: () => sendAction("undo"),
  search: () => promptForAction("search", ["Show the cluster of the word"]),
  async finish() {
    await sendRequest("finish", {});
    isFinished = true;
    document.body.replaceChildren(
      createElement("p", "Your answers are saved. The terminal says when the model is too."));
  },
};
const CARD_COMMANDS = {
  accept: () => acceptCandidate(0),
  second: () => acceptCandidate(1),
  third: () => acceptCandidate(2),
  type: () => promptForAction("accept", ["The lemma of these forms"], state.card.candidates[0][0]),
  strike: () => sendAction("strike"),
  move() {
    const { word, other_lemma: initial } = state.card.members[selectedIndex];
    return promptForAction("move", ["The lemma of ", createWord(word)], initial);
  },
  skip: () => sendAction("skip"),
  up: () => selectMember(selectedIndex - 1),
  down: () => selectMember(selectedIndex + 1),
};

async function runCommand(name) {
  const command = GLOBAL_COMMANDS[name] ?? (state?.card && CARD_COMMANDS[name]);
  if (document.body.ariaBusy || isFinished || !state || !command) return;
  document.body.ariaBusy = "true";
  await Promise.try(command).catch(showConnectionError);
  document.body.ariaBusy = null;
}

function showConnectionError() {
  if (isFinished) return;
  getElement("error").textContent =
    "There is no answer from unsuplemma. Every decision before this one is saved.";
}

document.addEventListener("keydown", (event) => {
  const name = COMMANDS_BY_KEY[event.code];
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const isNative = getElement("prompt").open || (name === "accept" && event.target.closest("button"));
  if (!name || hasModifier || isNative) return;
  event.preventDefault();
  if (!event.repeat || name === "up" || name === "down") runCommand(name);
});
document.addEventListener("click", (event) => {
  const row = event.target.closest("[data-index]"), button = event.target.closest("button");
  if (row) selectMember(Number(row.dataset.index));
  // After a click with the mouse, Enter must accept, and not press the same button again.
  if (event.detail) button?.blur();
  runCommand(button?.dataset.command);
});
getElement("prompt").addEventListener("submit", (event) => {
  event.preventDefault();
  getElement("prompt").close("confirmed");
});
const pollState = () => isFinished || sendRequest("state").catch(showConnectionError);
pollState();
setInterval(pollState, POLL_MILLISECONDS);
