// One tab owns the data, by a lock that it holds until it goes. Another waits its turn, or asks it to leave.
function soleTab({ leave, robbed }) {
  const [LOCK, ANSWER_MS] = ["palace-data", 3000];
  const tabs = new BroadcastChannel("palace-tabs");
  const waiting = new AbortController();
  let granted, refused, stealing, owns = false;

  function request(options) {
    let held = false;
    const hold = () => new Promise(() => {
      held = owns = true;
      granted();
    });
    navigator.locks.request(LOCK, options, hold).catch((error) => {
      if (held) {
        owns = false;
        robbed();
      } else if (!options.signal?.aborted) refused(error);
    });
  }

  // A tab that Chrome has frozen in the background cannot answer, and keeps its lock.
  function steal() {
    if (owns) return;
    waiting.abort();
    request({ steal: true });
  }

  function handOver() {
    if (!owns) return;
    tabs.postMessage("leaving");
    leave();
  }

  tabs.onmessage = ({ data }) => {
    // One that answers is waited for, as it may have something to save first.
    if (data === "leaving") clearTimeout(stealing);
    // A frozen tab can still be handed a message, but its timers stand still, as its worker does.
    if (data === "hand-over") setTimeout(handOver);
  };

  return {
    own: () => new Promise((...outcomes) => {
      [granted, refused] = outcomes;
      request({ signal: waiting.signal });
    }),

    askForIt() {
      clearTimeout(stealing);
      stealing = setTimeout(steal, ANSWER_MS);
      tabs.postMessage("hand-over");
    },

    // A tab that has just thawed may not have heard of its loss yet. The answer to a query comes after that.
    async stillOwns() {
      await Promise.race([navigator.locks.query().catch(() => {}), new Promise((over) => setTimeout(over, 300))]);
      return owns;
    },
  };
}
