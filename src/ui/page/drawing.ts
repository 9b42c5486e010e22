// The graph of a scene, on a canvas.
import cytoscape, { type Core, type ElementDefinition, type NodeSingular } from "cytoscape";
import fcose from "cytoscape-fcose";
import type { Scene } from "../scene.js";
import { placeByForces, placeInColumns } from "./layout.js";
import { goTo } from "./places.js";
import { colourOf, stylesheet } from "./theme.js";

type Picture = Pick<Scene, "nodes" | "edges">;

const LONGEST_LABEL = 24;
const DIAMETER = { least: 14, most: 68 };
const MARGIN = 44;
/** Labels are 9 px high at this. */
const LEAST_READABLE_ZOOM = 0.75;
const LARGEST_FITTED_ZOOM = 1.2;

cytoscape.use(fcose);

export class Drawing {
  private readonly core: Core;

  constructor(container: HTMLElement) {
    const core = (this.core = cytoscape({
      container,
      style: stylesheet(),
      minZoom: 0.1,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    }));
    core.on("tap", "node", ({ target }) => target.data("place") && goTo(target.data("place")));
    core.on("mouseover", "node", ({ target }) => {
      container.title = target.data("title");
      container.classList.toggle("pointing", Boolean(target.data("place")));
      this.highlight(target.id());
    });
    core.on("mouseout", "node", () => {
      container.title = "";
      container.classList.remove("pointing");
      this.highlight(undefined);
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => core.style(stylesheet()));
    new ResizeObserver(() => this.frame()).observe(container);
  }

  /** After an edit that leaves the same nodes, they stay where they are, and so do the pan and the zoom. */
  show(picture: Picture, isRefresh: boolean): void {
    const { core } = this;
    const before = new Map(core.nodes().map((node) => [node.id(), { ...node.position() }]));
    core.elements().remove();
    core.add(elementsOf(picture));
    if (isRefresh && before.size === picture.nodes.length && picture.nodes.every(({ id }) => before.has(id))) {
      core.nodes().positions((node: NodeSingular) => before.get(node.id())!);
      return;
    }
    if (picture.nodes[0]?.column === undefined) placeByForces(core);
    else placeInColumns(core, picture.nodes);
    this.frame();
  }

  /** All of the picture if its labels can then be read, and else the part around its main node. */
  private frame(): void {
    const { core } = this;
    this.fit();
    if (core.nodes().empty() || core.zoom() >= LEAST_READABLE_ZOOM) return;
    core.zoom(LEAST_READABLE_ZOOM).center();
    const centred = { ...core.pan() };
    const { w, h } = core.elements().renderedBoundingBox();
    const focus = core.nodes("[?isFocus]");
    if (focus.nonempty()) core.center(focus.first());
    // No further from the centre than brings an edge of the picture into view.
    const within = (axis: "x" | "y", excess: number): number => {
      const slack = excess > 0 ? excess / 2 + MARGIN / 4 : 0;
      return Math.max(centred[axis] - slack, Math.min(centred[axis] + slack, core.pan()[axis]));
    };
    core.pan({ x: within("x", w - core.width()), y: within("y", h - core.height()) });
    core.container()!.classList.toggle("cropped", w > core.width() || h > core.height());
  }

  /** Fades all but one node and its neighbours, and shows the counts on its edges. */
  highlight(id: string | undefined): void {
    const all = this.core.elements().removeClass("faded lit");
    const node = this.core.$id(id ?? "");
    if (node.empty()) return;
    all.not(node.closedNeighborhood()).addClass("faded");
    node.connectedEdges().addClass("lit");
  }

  fit(): void {
    this.core.container()!.classList.remove("cropped");
    this.core.resize().fit(undefined, MARGIN);
    if (this.core.zoom() > LARGEST_FITTED_ZOOM) this.core.zoom(LARGEST_FITTED_ZOOM).center();
  }

  zoomBy(factor: number): void {
    const { core } = this;
    core.zoom({ level: core.zoom() * factor, renderedPosition: { x: core.width() / 2, y: core.height() / 2 } });
  }
}

function elementsOf({ nodes, edges }: Picture): ElementDefinition[] {
  const largest = Math.max(...nodes.map(({ size = 0 }) => size)) || 1;
  const strongest = Math.max(8, ...edges.map(({ count = 1 }) => count));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  return [
    ...nodes.map(({ id, label, detail, tone, size = 0, column, place }) => ({
      classes: column === undefined ? "" : "card",
      data: {
        id,
        place,
        isFocus: tone === "focus",
        title: detail ? `${id}\n${detail}` : id,
        label: shortened(label) + (detail && column !== undefined ? `\n${shortened(detail)}` : ""),
        colour: colourOf(tone),
        diameter: DIAMETER.least + (DIAMETER.most - DIAMETER.least) * Math.sqrt(size / largest),
      },
    })),
    ...edges.map(({ from, to, count, isDashed, isMinor }) => {
      const step = (byId.get(to)!.column ?? 0) - (byId.get(from)!.column ?? 0);
      return {
        classes: [isDashed && "dashed", isMinor && "minor", step > 0 && "rightward", step < 0 && "leftward"]
          .filter(Boolean)
          .join(" "),
        data: {
          source: from,
          target: to,
          label: String(count ?? ""),
          colour: colourOf(byId.get(from)!.tone),
          width: 0.8 + 3.2 * Math.sqrt((count ?? 0.3) / strongest),
        },
      };
    }),
  ];
}

/** Names differ most at their ends, and a member's own name says more than its type's. */
function shortened(label: string): string {
  if (label.length <= LONGEST_LABEL) return label;
  const member = /\.\w{5,}$/.exec(label)?.[0];
  if (member && member.length < LONGEST_LABEL) return `${label.slice(0, LONGEST_LABEL - member.length - 1)}…${member}`;
  return `${label.slice(0, 7)}…${label.slice(8 - LONGEST_LABEL)}`;
}
