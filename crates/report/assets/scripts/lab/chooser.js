// Takes files and folders, by a drop or from a dialog.

import { allOf, button, fill, html } from "../common/dom.js";
import { actions, redrawingButton } from "./controls.js";
import { working } from "./outcome.js";
import { redraw } from "./state.js";
import { filesAmong, upload } from "./uploads.js";

/** @import { ChosenFile } from "./uploads.js" */

/**
 * @param {object} zone
 * @param {string} zone.id
 * @param {string} zone.title
 * @param {string} [zone.hint]
 * @param {"mail" | "files" | "one file"} zone.takes Many loose files of mail count as one folder.
 * @param {Item[]} [zone.others] What has been chosen already, which counts towards the limit.
 * @param {(items: Item[]) => void} onChosen
 */
export function chooser({ id, title, hint, takes, others = [] }, onChosen) {
  const status = html("div");
  const read = (/** @type {(watch: Watch) => Promise<ChosenFile[]>} */ list) => {
    const work = async (/** @type {Watch} */ watch) => {
      const files = await list(watch);
      if (takes === "one file" && (files.length > 1 || files[0]?.path.includes("/")))
        throw new Error("This takes one file. Choose only that.");
      return upload(files, others, watch, takes === "mail");
    };
    const accept = (/** @type {Item[]} */ items) => {
      onChosen(items);
      redraw();
      return null;
    };
    fill(status, working(work, accept));
  };
  const dialog = (
    /** @type {string} */ kind,
    /** @type {string} */ words,
    /** @type {Attributes} */ attributes,
  ) => {
    const onchange = () => {
      const files = [...(input.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        file,
      }));
      input.value = "";
      read(async () => files);
    };
    const input = html("input", {
      type: "file",
      id: `${id}-${kind}`,
      hidden: true,
      onchange,
      ...attributes,
    });
    return [button({ id: `${id}-choose-${kind}` }, () => input.click(), words), input];
  };
  const dialogs =
    takes === "one file"
      ? dialog("files", "Choose a file", {})
      : [
          dialog("files", "Choose files", { multiple: true }),
          dialog("folder", "Choose a folder", { webkitdirectory: true }),
        ];
  const onfiles = (/** @type {Event} */ event) =>
    read(dropped(/** @type {CustomEvent} */ (event).detail));
  return html(
    "div",
    { class: "zone", id, role: "group", "aria-label": title, onfiles },
    html("b", title),
    actions(dialogs),
    hint && html("small", hint),
    status,
  );
}

/**
 * A drop's items are gone once its event has ended, so they are taken now.
 * @param {DataTransfer} drop
 * @returns {(watch: Watch) => Promise<ChosenFile[]>}
 */
function dropped(drop) {
  const files = [...drop.files].map((file) => ({ path: file.name, file }));
  const entries = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return async () => files;
  return (watch) =>
    filesAmong(entries, watch).catch((error) => {
      if (!(error instanceof DOMException)) throw error;
      throw new Error(
        "This browser does not let the lab look into a dropped folder. Press “Choose a folder”.",
      );
    });
}

/** A drop goes to the zone under it, or to the only one. The browser would leave the lab to show the file. */
export function acceptDrops() {
  const zoneFor = (/** @type {DragEvent} */ event) => {
    const zones = allOf(".zone").filter((zone) => zone.checkVisibility());
    return zones.length === 1
      ? zones[0]
      : zones.find((zone) => event.composedPath().includes(zone));
  };
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const zone = zoneFor(event);
      event.dataTransfer.dropEffect = zone ? "copy" : "none";
      zone?.classList.toggle("over", name === "dragover");
      if (name === "drop")
        zone?.dispatchEvent(new CustomEvent("files", { detail: event.dataTransfer }));
    });
  }
}

/**
 * What has been chosen, each with a button that takes it off the list.
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item, id: string) => Child} [beside]
 */
export function itemList(id, items, beside) {
  const row = (/** @type {Item} */ item, /** @type {number} */ place) =>
    html(
      "li",
      html("bdi", item.path),
      item.hasReplaced && html("b", { class: "small" }, "replaces the earlier one of this name"),
      beside?.(item, `${id}-${place}`),
      redrawingButton(
        { id: `${id}-${place}-remove`, class: "quiet", "aria-label": `Remove ${item.path}` },
        () => items.splice(place, 1),
        "Remove",
      ),
    );
  return items.length > 0 && html("ul", { class: "items" }, items.map(row));
}

/**
 * Adds to a list. One that is chosen again takes the place of its earlier self.
 * @param {Item[]} items
 * @param {Item[]} chosen
 */
export function addItems(items, chosen) {
  const others = items.filter(({ path }) => !chosen.some((item) => item.path === path));
  for (const item of chosen) item.hasReplaced = items.some(({ path }) => path === item.path);
  items.splice(0, items.length, ...others, ...chosen);
}
