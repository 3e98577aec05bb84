// The address holds all that is shown: #attempts or #attempt-12, then ?outcome=failed&step=34 and the like.

function readAddress() {
  const [, place, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { place, values: Object.fromEntries(new URLSearchParams(query)) };
}

/** Values that are empty are left out. */
function address(place, values) {
  const query = `${new URLSearchParams(Object.entries(values).filter(([, value]) => (value ?? "") !== ""))}`;
  return `#${place}${query && "?"}${query}`;
}

/** Changes values in the address, and adds nothing to the browser's history. */
function amendAddress(changes) {
  const { place, values } = readAddress();
  history.replaceState(null, "", address(place || "attempts", { ...values, ...changes }));
}
