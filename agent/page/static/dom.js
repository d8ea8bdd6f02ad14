// Building the page. Text only ever goes in as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

/** An element from "tag.class", its properties and its children. Empty children are left out. */
export function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** Someone's text, which runs in its own script's direction. */
export const written = (name, ...children) => element(name, { dir: "auto" }, ...children);

/** The second click of a double click is ignored: by then Undo stands where Approve stood. */
export function button(label, action, kind = "plain") {
  const onclick = (event) => (event.detail > 1 ? undefined : reporting(action)(event));
  return element(`button.${kind}`, { type: "button", onclick }, label);
}

export function showError(message) {
  byId("error").firstChild.textContent = message;
  byId("error").hidden = !message;
}

export function announce(message) {
  byId("announcer").textContent = message;
}

/** An event handler whose failure is shown on the page. */
export function reporting(action) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    showError("");
    try {
      await action(event);
    } catch (error) {
      if (error.name !== "AbortError") showError(error.message);
    }
  };
}

/** Enter submits, except with Shift or while an input method is composing. */
export function onEnter(field, action) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    action();
  });
}

export function directionOptions(select, pack) {
  const names = [pack.language, pack.pivot].map((name) => new Option(name, name));
  select.replaceChildren(new Option("the other language", ""), ...names);
}
