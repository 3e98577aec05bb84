// Why an attempt failed, beside its deliverable, and then every check.

function checksView(details) {
  const checks = details.checkpoints.flatMap((point) => point.checks.map((check) => ({ ...check, point: point.name })));
  const having = (verdict) => checks.filter((check) => check.verdict === verdict);
  const faults = [...having("error"), ...having("failed")].map((check, at) => ({ ...check, number: at + 1 }));
  const drawn = details.deliverable && deliverableView(details, faults, choose);
  const cards = faults.map(faultView);
  const blocked = having("blocked").length;
  const reasons = box(
    "reasons",
    details.ending && element("p", { className: "notice" }, `${details.early ? "Ended early. " : ""}${details.ending}`),
    cards,
    blocked > 0 && element("p", { className: "about" }, `Blocked by a failure, and counted as failed: ${blocked} more.`),
    details.checkpoints.map((point) => checkpointView(point, !faults.length && details.outcome !== "passed", details.progress)),
  );

  function faultView(fault) {
    const outlined = drawn?.outlines(fault);
    return element(
      "div",
      { className: `fault ${fault.verdict}`, tabIndex: 0, onfocus: () => choose(fault) },
      element("b", { className: outlined ? "badge outlined" : "badge" }, `${fault.number}`),
      element("span", {}, element("b", {}, fault.name), element("span", { className: "reason" }, fault.reason),
        element("small", {}, [fault.point, fault.type, fault.mechanism].join(" · ").replaceAll("_", " ")),
        checkHistory(details.progress, fault.name, fault.point)),
    );
  }

  function choose(fault) {
    cards.forEach((card, at) => card.classList.toggle("chosen", faults[at] === fault));
    reveal(reasons, cards[fault.number - 1]);
    drawn?.highlight(fault);
  }

  const heading = { passed: "Every check passed", failed: "Why it failed", unscored: "Why it has no score" };
  return {
    view: box(
      drawn ? "findings beside" : "findings",
      element("section", { className: "card" }, element("h2", {}, heading[details.outcome]), reasons),
      drawn?.view,
    ),
    begin() {
      const first = faults.find((fault) => drawn?.outlines(fault));
      if (first) choose(first);
      reasons.scrollTop = 0;
    },
  };
}

function checkpointView(point, open, progress) {
  const counted = point.checks.filter((check) => check.verdict !== "skipped");
  const passed = counted.filter((check) => check.verdict === "passed").length;
  const dots = point.checks.map((check) => element("i", { className: check.verdict, title: check.name }));
  const checkView = (check) =>
    box("check", pill(check.verdict), element("span", {}, check.name, element("small", {}, check.reason),
      checkHistory(progress, check.name, point.name)));
  return element(
    "details",
    { className: "checkpoint", open },
    element("summary", {}, point.name, element("span", { className: "dots" }, dots, `${passed} of ${counted.length}`)),
    point.checks.map(checkView),
  );
}
