import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeDetails, defineDetails, encodeDetails, NO_DETAILS } from "#dist/ingest/facts/details.js";

const { detailsOf, setDetails } = defineDetails();
const stored = ({ details }) => detailsOf({ details: decodeDetails(encodeDetails(details)) });

test("details add up, and come back from storage as they were set", () => {
  const draft = setDetails({ details: NO_DETAILS }, { isConst: true, names: [], label: 'a "b"\n' });
  setDetails(draft, { fit: 2 });
  assert.deepEqual(stored(draft), { isConst: true, names: [], label: 'a "b"\n', fit: 2 });
});

test("a detail that is switched off is like one that was never set, so that it changes no surface", () => {
  const draft = setDetails({ details: NO_DETAILS }, { isConst: true, label: "" });
  assert.equal(encodeDetails(setDetails(draft, { isConst: false }).details), encodeDetails(NO_DETAILS));
});
