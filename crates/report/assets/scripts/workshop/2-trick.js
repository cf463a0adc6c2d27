import { byId, fillById, fillSlots } from "../common/dom.js";
import { count } from "../common/figures.js";
import { splitPicture, timeline } from "../common/pictures.js";
import { meter } from "../common/plot.js";
import { slider } from "./controls.js";
import { store } from "./state.js";

/** @param {Trick} trick */
export function theTrick({ steps, test_messages, sealed_messages }) {
  const last = steps[steps.length - 1];
  const isPerfect = (/** @type {number} */ accuracy) => accuracy >= 0.995;
  const perfectSets = isPerfect(last.sealed) ? "both" : "test";
  byId("trick-guess").dataset.right = isPerfect(last.test) ? perfectSets : "short";
  const { element: picture, draw } = splitPicture();
  fillSlots(byId("trick"), {
    picture,
    endsPerfect: isPerfect(last.test),
    timeline: timeline("a reader presses “Report”"),
  });
  slider("copied", {
    max: steps.length - 1,
    text: (position) => `${count(steps[position].copied)} of ${count(test_messages)}`,
  });
  store.view(["copied"], ({ copied }) => {
    const step = steps[copied];
    draw(step.picture);
    fillById(
      "trick-scores",
      meter(`On ${count(test_messages)} test messages`, step.test, {
        style: copied > 0 ? "leaky" : "",
      }),
      meter(`On ${count(sealed_messages)} sealed messages`, step.sealed),
    );
  });
}
