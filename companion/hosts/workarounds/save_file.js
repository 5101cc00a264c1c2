// Symptom: Flet's client needs 50 to 130 times a file's size in memory to save it. So Python names an address
// instead, and the file is fetched from there and never enters Flutter.
(() => {
  const COVER = "saving-file";
  const TYPES = { json: "application/json", csv: "text/csv", png: "image/png", txt: "text/plain" };
  const close = () => palace.uncover(COVER);
  const failed = () => palace.cover(COVER, palace.words("file_failed"), { close });

  function download(file) {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    URL.revokeObjectURL(href);
  }

  // Symptom: from a download link, an installed iPhone app saves nothing or is trapped in a preview
  // (WebKit 236943, 275288). Its share sheet has Save to Files.
  async function share(file) {
    close();
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (error.name === "AbortError") return;
      if (error.name !== "NotAllowedError") return failed();
      // The sheet opens only just after a tap, and making the file took longer.
      const ready = palace.words("file_ready").replace("#", () => file.name);
      palace.cover(COVER, ready, { save: () => share(file), close });
    }
  }

  async function save(name, address) {
    const answer = await fetch(address);
    if (!answer.ok) throw new Error(`HTTP ${answer.status}`);
    const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
    const file = new File([await answer.blob()], name, { type });
    if (navigator.standalone && navigator.canShare?.({ files: [file] })) await share(file);
    else download(file);
  }

  palace.answers.save_file = ({ name, address }) => void save(name, address).catch(failed);
})();
