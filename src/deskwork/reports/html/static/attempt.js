// One attempt's page.

/** `row` is its row in the list, and `wanted` the values in the address. `details` is undefined if the folder beside the page is missing. */
function attemptView(row, details, wanted) {
  const link = (to, text) => (to ? element("a", { href: to.hash }, text) : element("span", {}, text));
  const navigation = element(
    "nav",
    {},
    element("a", { href: address("attempts", filterValues()) }, "All attempts ", element("kbd", {}, "Esc")),
    link(neighbour(row, -1), ["Previous ", element("kbd", {}, "k")]),
    link(neighbour(row, 1), ["Next ", element("kbd", {}, "j")]),
  );
  const title = element("h1", { tabIndex: -1 }, details?.name ?? row.dataset.task);
  if (!details) {
    const missing = `This attempt's details are in the folder ${decodeURIComponent(folder)}, which is not beside the report.`;
    return { title, parts: [box("top", title, navigation), element("p", { className: "notice" }, missing)] };
  }
  const [checks, steps] = [checksView(details), stepsView(details, wanted)];
  const facts = details.facts.map(([name, value]) => box("", element("dt", {}, name), element("dd", {}, value)));
  const card = (heading, tag, className, words) =>
    words && element("section", { className: "card" }, element("h2", {}, heading), element(tag, { className, tabIndex: 0 }, words));
  const text = (heading, words) => card(heading, "p", "quoted", words);
  const logs = [card("The agent's output", "pre", "log", details.output), card("The agent's error output", "pre", "log", details.errorOutput)];
  return {
    title,
    begin() {
      checks.begin();
      for (const log of logs.filter(Boolean)) log.lastChild.scrollTop = log.lastChild.scrollHeight;
      steps.begin();
    },
    moveStep: steps.move,
    parts: [
      box("top", pill(details.outcome), title, element("span", { className: "about" }, details.run), navigation),
      element("dl", { className: "facts" }, facts),
      siblingsView(row),
      checks.view,
      box("columns", text("The task", details.prompt), text("The agent's answer", details.answer)),
      progressView(details),
      !details.elsewhere && steps.view,
      logs.some(Boolean) && box("columns", logs),
    ].filter(Boolean),
  };
}

/** The other attempts at the same task: its repeats, and those of the other runs. */
function siblingsView(row) {
  const siblings = rows.filter((each) => each.dataset.task === row.dataset.task);
  const siblingView = (each) =>
    element(
      "a",
      { href: each.hash, className: `pill ${each.dataset.outcome}`, ariaCurrent: each === row ? "page" : null },
      each.querySelector(".name").textContent.slice(row.dataset.task.length).trim(),
    );
  return siblings.length > 1 && element("p", { className: "siblings" }, "At this task:", siblings.map(siblingView));
}
