// Faults, with what was kept to explain them.

/** @param {FaultAccount} fault */
function evidenceOf(fault) {
  return [
    fault.reason !== "" && el("p", { class: "reason" }, fault.reason,
      fault.signal !== "" && !fault.reason.includes(fault.signal) && ` (${fault.signal})`),
    el("div", { class: "excerpts" },
      excerpt("Its output", fault.output),
      excerpt("The end of its stderr", fault.errors),
      excerpt("The last lines exchanged", fault.dialogue)),
  ];
}

/** @param {FaultAccount} fault */
function faultTitle(fault) {
  const faulted = fault.verdict !== "OK";
  return [faulted && el("span", { class: "badge fault" }, fault.verdict), nameOf(fault.label),
    faulted && el("span", { class: "hint" }, fault.meaning)];
}

/** @param {FaultAccount} fault */
function faultAccount(fault) {
  return el("div", { class: "account" },
    el("div", { class: "headline" }, faultTitle(fault)), evidenceOf(fault));
}

/** The first is open. @param {SampleFault[]} faults */
function faultList(faults) {
  return faults.map((fault, i) => el("details", { class: "account", ...(i === 0 && { open: "" }) },
    el("summary", { class: "headline" }, faultTitle(fault),
      fault.round !== null && el("span", { class: "end" }, "round ", roundLink(fault.round))),
    evidenceOf(fault)));
}
