// Where nodes go. The same scene always gets the same picture.
import type { Core, LayoutOptions, NodeCollection } from "cytoscape";
import type { FcoseLayoutOptions } from "cytoscape-fcose";
import type { SceneNode } from "../scene.js";
import { CARD } from "./theme.js";

const COLUMN_GAP = 40;
const ROW_GAP = 10;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPIRAL_STEP = 90;
/** Forces make a round picture, and the stage is wide. */
const MOST_STRETCH = 1.7;
const CLEARANCE = 14;
const SEPARATION_ROUNDS = 80;

export function placeInColumns(drawing: Core, nodes: readonly SceneNode[]): void {
  const rows = new Map<string, number>();
  // Lines cross least when a node stands level with its neighbour in the column before.
  const levelOf = ({ id }: SceneNode): number =>
    Math.min(
      nodes.length,
      ...drawing
        .$id(id)
        .neighborhood("node")
        .map((other) => rows.get(other.id()) ?? Infinity),
    );
  for (const column of [...new Set(nodes.map((node) => node.column!))].sort((a, b) => a - b)) {
    const stack = nodes.filter((node) => node.column === column).sort((a, b) => levelOf(a) - levelOf(b));
    rows.clear();
    stack.forEach(({ id }, row) => {
      rows.set(id, row);
      drawing.$id(id).position({ x: column * (CARD.width + COLUMN_GAP), y: (row - stack.length / 2) * (CARD.height + ROW_GAP) });
    });
  }
}

export function placeByForces(drawing: Core): void {
  const edges = drawing.edges().not(".minor");
  const linked = edges.connectedNodes();
  linked.forEach((node, index) => {
    const radius = SPIRAL_STEP * Math.sqrt(index);
    node.position({ x: radius * Math.cos(index * GOLDEN_ANGLE), y: radius * Math.sin(index * GOLDEN_ANGLE) });
  });
  const options: FcoseLayoutOptions = {
    name: "fcose",
    quality: "proof",
    randomize: false,
    animate: false,
    fit: false,
    nodeDimensionsIncludeLabels: true,
    nodeRepulsion: () => 9000,
    idealEdgeLength: () => 70,
    edgeElasticity: () => 0.2,
    initialEnergyOnIncremental: 1,
  };
  if (linked.nonempty())
    linked
      .union(edges)
      .layout(options as LayoutOptions)
      .run();
  const { w, h } = linked.boundingBox();
  const stretch = Math.min(MOST_STRETCH, Math.max(1, drawing.width() / drawing.height() / (w / h)));
  linked.positions((node) => ({ x: node.position("x") * stretch, y: node.position("y") }));
  separate(linked);

  // Forces would push unlinked nodes far out and shrink the picture, so they stand in rows below it.
  const loose = drawing.nodes().not(linked);
  const box = linked.boundingBox();
  const [width, height] = (["w", "h"] as const).map(
    (side) => Math.max(0, ...loose.map((node) => node.boundingBox()[side])) + CLEARANCE,
  );
  const perRow = Math.min(loose.length, Math.max(Math.ceil(Math.sqrt(loose.length)), Math.floor(box.w / width)));
  loose.forEach((node, index) => {
    node.position({
      x: box.x1 + box.w / 2 + ((index % perRow) - (perRow - 1) / 2) * width,
      y: box.y2 + (Math.floor(index / perRow) + 0.6) * height,
    });
  });
}

/** Forces leave some labels on top of each other. Each such pair is pushed apart the shorter way. */
function separate(nodes: NodeCollection): void {
  const boxes = nodes.map((node) => {
    const { x1, y1, w, h } = node.boundingBox();
    return { node, start: [x1 + w / 2, y1 + h / 2], centre: [x1 + w / 2, y1 + h / 2], size: [w, h] };
  });
  for (let round = 0; round < SEPARATION_ROUNDS; round++) {
    boxes.forEach((a, index) => {
      for (const b of boxes.slice(0, index)) {
        const overlap = [0, 1].map(
          (axis) => (a.size[axis] + b.size[axis]) / 2 + CLEARANCE - Math.abs(a.centre[axis] - b.centre[axis]),
        );
        const axis = overlap[0] < overlap[1] ? 0 : 1;
        const push = (Math.max(0, overlap[axis]) / 2) * (a.centre[axis] < b.centre[axis] ? -1 : 1);
        a.centre[axis] += push;
        b.centre[axis] -= push;
      }
    });
  }
  for (const { node, start, centre } of boxes) node.shift({ x: centre[0] - start[0], y: centre[1] - start[1] });
}
