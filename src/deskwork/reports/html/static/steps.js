// What the agent did: a timeline, the list of its actions, and the screens of the chosen one.

function stepsView({ steps, stepsProblem, screen }) {
  const legend = ["model", "tools", "failed"].map((kind) => element("i", { className: kind }, kind));
  const view = element(
    "section",
    { className: "card" },
    element("h2", {}, "Steps", steps.length > 0 && element("span", { className: "legend" }, legend)),
    stepsProblem && element("p", { className: "notice" }, stepsProblem),
  );
  if (!steps.length) {
    if (!stepsProblem) view.append(element("p", { className: "about" }, "The agent took no step."));
    return { view, move() {} };
  }
  const total = Math.max(...steps.map((step) => step.at + step.tools)) || 1;
  const spans = steps.map((step, at) => spanView(step, total, () => choose(at)));
  const buttons = steps.map((step, at) => buttonView(step, () => choose(at)));
  const [list, shown] = [box("actions", buttons), box("action")];
  const ticks = [0, 1, 2, 3, 4].map((quarter) => element("small", {}, seconds((total * quarter) / 4)));
  view.append(box("timeline", spans), box("ticks", ticks), box("stepper", list, shown));
  let chosen = 0;

  function choose(at) {
    chosen = Math.min(steps.length - 1, Math.max(0, at));
    buttons.forEach((button, each) => {
      button.tabIndex = each === chosen ? 0 : -1;
      button.ariaCurrent = each === chosen ? "step" : null;
      spans[each].classList.toggle("chosen", each === chosen);
    });
    shown.replaceChildren(...actionView(steps[chosen], screen));
    reveal(list, buttons[chosen]);
  }

  function move(by) {
    choose(chosen + by);
    buttons[chosen].focus({ preventScroll: true });
    view.scrollIntoView({ block: "nearest" });
  }

  list.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Home: -steps.length, End: steps.length }[event.key];
    if (!by) return;
    event.preventDefault();
    move(by);
  });
  choose(0);
  return { view, move };
}

function spanView(step, total, onclick) {
  const length = step.model + step.tools;
  const title = `${step.step ?? ""} ${step.tool}: model ${seconds(step.model)}, tool ${seconds(step.tools)}`;
  const thinking = placed(box("model"), { width: step.model / (length || 1) });
  const span = element("div", { title, onclick }, thinking, box(step.ok ? "tools" : "failed"));
  return placed(span, { left: (step.at - step.model) / total, width: length / total });
}

function buttonView(step, onclick) {
  return element(
    "button",
    { className: step.ok ? "" : "refused", onclick },
    element("small", {}, `${step.step ?? "end"}`),
    element("span", {}, element("b", {}, step.tool), " ", step.arguments.slice(0, 200)),
  );
}

function actionView(step, screen) {
  const facts = [step.by, step.route, `model ${seconds(step.model)}`, `tool ${seconds(step.tools)}`];
  if (step.point) facts.push(`aimed at ${step.point.join(", ")}`);
  const after = { zoom: "The enlarged region", screenshot: "The screen" }[step.tool] ?? "After";
  const aims = [aimView(step.point, screen, "aim"), aimView(step.to, screen, "aim end")];
  return [
    element("h3", {}, step.tool, !step.ok && pill("failed"), element("small", {}, facts.filter(Boolean).join(" · "))),
    step.arguments && element("pre", { className: "arguments" }, step.arguments),
    box(
      "screens",
      step.before && step.point && screenView(step.before, "Before, with its aim", ...aims),
      step.after && screenView(step.after, after),
    ),
    step.result && element("pre", { className: "result", tabIndex: 0 }, step.result),
    !step.after && step.before && box("screens", screenView(step.before, "The last screen before this step")),
  ].filter(Boolean);
}

function screenView(name, caption, ...marks) {
  const screen = element("button", { className: "screen", title: "Enlarge" }, picture(name, caption), marks);
  const figure = element("figure", {}, element("figcaption", {}, caption), screen);
  screen.onclick = () => figure.classList.toggle("enlarged");
  return figure;
}

function aimView(point, [width, height], className) {
  return point && placed(element("i", { className }), { left: point[0] / width, top: point[1] / height });
}
