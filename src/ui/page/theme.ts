// How nodes and edges look. The colours of the page come from its stylesheet, so the drawing follows light and dark.
import type { StylesheetJson } from "cytoscape";
import type { SceneNode } from "../scene.js";

const PALETTE = [
  "#4f6bed",
  "#18a999",
  "#f0993e",
  "#a066d3",
  "#e5628a",
  "#3aa7dd",
  "#7cb342",
  "#d9b223",
  "#e2694d",
  "#6d7fa8",
  "#2f9466",
  "#c46fb6",
];

export const CARD = { width: 192, height: 40 };

function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export function colourOf(tone: SceneNode["tone"]): string {
  return tone === "muted" ? "#9299a8" : tone === "focus" ? "#e2694d" : PALETTE[tone % PALETTE.length];
}

export function stylesheet(): StylesheetJson {
  const font = { "font-family": getComputedStyle(document.body).fontFamily, color: colour("text") };
  const halo = { "text-outline-color": colour("stage"), "text-outline-width": 2.5 };
  return [
    {
      selector: "node",
      style: {
        ...font,
        ...halo,
        label: "data(label)",
        width: "data(diameter)",
        height: "data(diameter)",
        "background-color": "data(colour)",
        "border-width": 2,
        "border-color": colour("stage"),
        "font-size": 13,
        "font-weight": 500,
        "text-wrap": "wrap",
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-events": "yes",
        "line-height": 1.25,
        "overlay-opacity": 0,
      },
    },
    {
      selector: "node.card",
      style: {
        ...CARD,
        shape: "round-rectangle",
        "background-opacity": 0.13,
        "border-width": 1.5,
        "border-color": "data(colour)",
        "font-size": 12,
        "text-valign": "center",
        "text-margin-y": 0,
        "text-outline-width": 0,
      },
    },
    {
      selector: "edge",
      style: {
        width: "data(width)",
        "curve-style": "bezier",
        "line-color": colour("edge"),
        "target-arrow-color": colour("edge"),
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.9,
        "line-opacity": 0.7,
        events: "no",
      },
    },
    { selector: "edge.rightward", style: { "source-endpoint": "90deg", "target-endpoint": "270deg" } },
    { selector: "edge.leftward", style: { "source-endpoint": "270deg", "target-endpoint": "90deg" } },
    { selector: "edge.dashed", style: { "line-style": "dashed" } },
    { selector: "edge.minor", style: { display: "none" } },
    { selector: ".faded", style: { opacity: 0.18 } },
    {
      selector: "edge.lit",
      style: {
        ...font,
        ...halo,
        display: "element",
        label: "data(label)",
        "font-size": 11,
        "line-color": "data(colour)",
        "target-arrow-color": "data(colour)",
        "z-index": 1,
      },
    },
  ];
}
