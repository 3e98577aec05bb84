// What the agent did: a timeline, the list of its actions, and the screens of the chosen one.

/** `wanted` may hold a step, such as 34, 34.2 for its second action, or end; and the number of a moment. */
function stepsView(details, wanted) {
  const { steps, stepsProblem, screen, timed, progress } = details;
  const legend = ["model", "tools", "failed"].map((kind) => element("i", { className: kind }, kind));
  const names = stepNames(steps);
  const first = wanted.step === "end" ? steps.length - 1 : names.indexOf(wanted.step);
  const moment = progress.moments.find((each) => `${each.number}` === wanted.moment);
  const then = moment && momentDeliverable(details, moment);
  const view = element(
    "section",
    { className: "card", id: "steps" },
    element("h2", {}, "Steps", timed && steps.length > 0 && element("span", { className: "legend" }, legend)),
    stepsProblem && element("p", { className: "notice" }, stepsProblem),
    wanted.step && first < 0 && !then && element("p", { className: "notice" }, `This attempt has no step ${wanted.step.slice(0, 40)}.`),
  );

  function arrive() {
    if (wanted.step || then) view.scrollIntoView();
    then?.begin();
  }

  if (!steps.length) {
    if (!stepsProblem) view.append(element("p", { className: "about" }, "The agent took no step."));
    if (then) view.append(then.view);
    return { view, move() {}, begin: arrive };
  }
  const total = Math.max(...steps.map((step) => step.at + step.tools)) || 1;
  const spans = steps.map((step, at) => spanView(step, total, () => go(at)));
  const buttons = steps.map((step, at) => buttonView(step, () => go(at)));
  const [list, shown] = [box("actions", buttons), box("action")];
  const ticks = [0, 1, 2, 3, 4].map((quarter) => element("small", {}, seconds((total * quarter) / 4)));
  const flags = steps.flatMap((step, at) => step.happened.filter(isNews).map((each) => flagView(each, step, total, () => go(at))));
  if (timed && flags.length) view.append(box("flags", flags));
  if (timed) view.append(box("timeline", spans), box("ticks", ticks));
  view.append(box(then ? "stepper with-deliverable" : "stepper", list, shown, then?.view));
  let chosen = 0;
  let enlarged = null;

  function choose(at) {
    chosen = Math.min(steps.length - 1, Math.max(0, at));
    buttons.forEach((button, each) => {
      button.tabIndex = each === chosen ? 0 : -1;
      button.ariaCurrent = each === chosen ? "step" : null;
      spans[each].classList.toggle("chosen", each === chosen);
    });
    shown.replaceChildren(...actionView(steps[chosen], screen, timed));
    enlarge();
    reveal(list, buttons[chosen]);
  }

  /** The same screen, before or after, stays large from step to step. Where there is only one, that is. */
  function enlarge() {
    const figures = [...shown.querySelectorAll("figure")];
    const large = enlarged && (figures.find((figure) => figure.dataset.when === enlarged) ?? figures[0]);
    for (const figure of figures) figure.classList.toggle("enlarged", figure === large);
  }

  function go(at) {
    choose(at);
    amendAddress({ step: names[chosen] });
  }

  function move(by) {
    go(chosen + by);
    buttons[chosen].focus({ preventScroll: true });
    view.scrollIntoView({ block: "nearest" });
  }

  shown.addEventListener("click", (event) => {
    const figure = event.target.closest(".screen")?.parentNode;
    if (!figure) return;
    enlarged = figure.matches(".enlarged") ? null : figure.dataset.when;
    enlarge();
  });
  list.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Home: -steps.length, End: steps.length }[event.key];
    if (!by) return;
    event.preventDefault();
    move(by);
  });
  return {
    view,
    move,
    begin() {
      choose(first);
      arrive();
    },
  };
}

/** What the address calls each action. One that is no step counts with the step before it. */
function stepNames(steps) {
  let [number, within] = [0, 0];
  return steps.map(({ step }) => {
    [number, within] = step === null || step === number ? [number, within + 1] : [step, 1];
    return within > 1 ? `${number}.${within}` : `${number}`;
  });
}

function spanView(step, total, onclick) {
  const length = step.model + step.tools;
  const title = `${step.step ?? ""} ${step.tool}: model ${seconds(step.model)}, tool ${seconds(step.tools)}`;
  const thinking = placed(box("model"), { width: step.model / (length || 1) });
  const span = element("div", { title, onclick }, thinking, box(step.ok ? "tools" : "failed"));
  return placed(span, { left: (step.at - step.model) / total, width: length / total });
}

const HAPPENINGS = { event: "Event", question: "Question", deed: "Done" };

function isNews(happening) {
  return happening.kind !== "deed";
}

function flagView({ kind, text }, step, total, onclick) {
  const title = `Step ${step.step}. ${HAPPENINGS[kind]}: ${text.slice(0, 200)}`;
  const flag = element("button", { className: kind, title, ariaLabel: title, onclick }, kind === "event" ? "!" : "?");
  return placed(flag, { left: (step.at + step.tools) / total });
}

function happeningView({ kind, text, reply }) {
  return element("p", { className: `happening ${kind}` }, element("b", {}, `${HAPPENINGS[kind]}: `), text, reply && [element("b", {}, "\nAnswer: "), reply]);
}

function buttonView(step, onclick) {
  return element(
    "button",
    { className: step.ok ? "" : "refused", onclick },
    element("small", {}, `${step.step ?? (step.tool === "finish" ? "end" : "")}`),
    element("span", {}, element("b", {}, step.tool), " ", step.element && `${step.element.slice(0, 200)} `, step.arguments.slice(0, 200)),
    step.said && element("small", { className: "thought" }, step.said.slice(0, 200)),
    step.happened.filter(isNews).map(({ kind, text, reply }) => element("small", { className: `news ${kind}` }, (reply ? `Answer: ${reply}` : `Event: ${text}`).slice(0, 200))),
  );
}

function actionView(step, screen, timed) {
  const times = timed ? [`model ${seconds(step.model)}`, `tool ${seconds(step.tools)}`] : [];
  const facts = [step.by, step.route, ...times, ...step.spent];
  if (step.point) facts.push(`aimed at ${step.point.join(", ")}`);
  const aimed = step.before && (step.point || step.box);
  const after = { zoom: "The enlarged region", screenshot: "The screen" }[step.tool] ?? "After";
  const aims = [targetView(step.box, screen), aimView(step.point, screen, "aim"), aimView(step.to, screen, "aim end")];
  return [
    element("h3", {}, step.tool, !step.ok && pill("failed"), element("small", {}, facts.filter(Boolean).join(" · "))),
    step.said && element("p", { className: "said", tabIndex: 0, title: "The agent's reasoning" }, step.said),
    ...step.happened.map(happeningView),
    step.element && element("p", { className: "element" }, step.element),
    step.arguments && element("pre", { className: "arguments" }, step.arguments),
    box(
      "screens",
      aimed && screenView(step.before, "before", "Before, with its aim", ...aims),
      step.after && screenView(step.after, "after", after),
    ),
    step.result && element("pre", { className: "result", tabIndex: 0 }, step.result),
    !step.after && !aimed && step.before && box("screens", screenView(step.before, "before", "The last screen before this step")),
  ].filter(Boolean);
}

function screenView(name, when, caption, ...marks) {
  const screen = element("button", { className: "screen", title: "Enlarge" }, picture(name, caption), marks);
  const figure = element("figure", {}, element("figcaption", {}, caption), screen);
  figure.dataset.when = when;
  return figure;
}

function targetView(place, [across, down]) {
  if (!place) return null;
  const [left, top, width, height] = place;
  return placed(element("i", { className: "target" }), { left: left / across, top: top / down, width: width / across, height: height / down });
}

function aimView(point, [width, height], className) {
  return point && placed(element("i", { className }), { left: point[0] / width, top: point[1] / height });
}
