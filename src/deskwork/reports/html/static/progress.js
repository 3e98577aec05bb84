// How an attempt's score grew: each moment at which a check first passed, broke or passed again.
const EVENTS = { broke: "Broke", mended: "Passed again", passed: "First passed" };

function momentName(moment) {
  if (moment.last) return moment.step === null ? "at the end" : `at the end, step ${moment.step}`;
  if (moment.first) return "at the start";
  return moment.step === null ? `by ${seconds(moment.seconds)}` : `by step ${moment.step}`;
}

/** A link to the moment's step, with the deliverable as it then was. */
function momentLink(moment, text) {
  const step = moment.last ? "end" : moment.step || undefined;
  return element("a", { href: address(readAddress().place, { ...filterValues(), step, moment: moment.number }) }, text);
}

/** What happened to one check, as links. */
function checkHistory(progress, check, point) {
  const links = progress.moments.flatMap((moment) =>
    moment.milestones
      .filter((each) => each.check === check && each.checkpoint === point)
      .map((each) => momentLink(moment, `${EVENTS[each.event]} ${momentName(moment)}`)),
  );
  return links.length > 0 && element("small", { className: "history" }, links);
}

function progressView({ progress }) {
  const eventView = (moment, event) => {
    const these = moment.milestones.filter((each) => each.event === event);
    const named = (each) => element("li", {}, each.check, each.reason && element("small", {}, each.reason));
    const summary = element("summary", {}, `${EVENTS[event]}: ${these.length === 1 ? "1 check" : `${these.length} checks`}`);
    const open = event === "broke" || these.length < 4;
    return these.length > 0 && element("details", { className: event, open }, summary, element("ul", {}, these.map(named)));
  };
  const momentView = (moment) =>
    box(
      "moment",
      element("span", {}, momentLink(moment, momentName(moment)), element("small", {}, moment.spent)),
      element("span", {}, box("share", placed(box(""), { width: moment.sf })), element("small", {}, `SF ${(100 * moment.sf).toFixed(1)}%`)),
      box("", Object.keys(EVENTS).map((event) => eventView(moment, event))),
    );
  return (
    (progress.problem || progress.moments.length > 0) &&
    element(
      "section",
      { className: "card progress" },
      element("h2", {}, "How the work went", element("small", {}, "A change is seen at the first snapshot after it.")),
      progress.problem && element("p", { className: "notice" }, progress.problem),
      progress.moments.map(momentView),
    )
  );
}

/** The deliverable as it was at a moment, with the checks that broke there outlined. */
function momentDeliverable(details, moment) {
  const drawn = moment.last ? details.deliverable : moment.deliverable;
  if (!drawn) return null;
  const faults = moment.milestones.filter((each) => each.event === "broke").map((each, at) => ({ ...each, number: at + 1 }));
  const deliverable = { ...drawn, name: `${drawn.name}, as it was ${momentName(moment)}` };
  const shown = deliverableView({ deliverable, artifact: details.artifact }, faults, () => {});
  const reasons = faults.map((each) => element("p", { className: "broken" }, element("b", {}, `${each.number}. ${each.check}: `), each.reason));
  shown.view.firstChild.after(...reasons);
  return { view: shown.view, begin: () => faults[0] && shown.highlight(faults[0]) };
}
