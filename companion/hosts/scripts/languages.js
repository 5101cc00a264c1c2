// The app's languages, for the page's other scripts. The device's own holds until Python names one.
(() => {
  const { languages, spoken } = document.currentScript.dataset;
  const spokenAs = JSON.parse(spoken);
  palace.languages = JSON.parse(languages);
  palace.languageOf = (tag) => spokenAs[String(tag).toLowerCase().split(/[-_]/)[0]];
  palace.words = (name) => palace.languages[palace.languageOf(document.documentElement.lang) ?? "en"].words[name];
  document.documentElement.lang = palace.languageOf(navigator.language) ?? "en";
})();
