// Draws a flowchart as SVG. Its looks are attributes, so that a downloaded one needs no style sheet.

/**
 * @import { Place } from "./events.js"
 * @typedef {{ kind: string, colour: string, heading: string[], lines: string[], place: Place | null,
 *   exits: { to: number, lines: string[] }[] }} Box
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ svg: SVGElement, width: number, height: number, startX: number }} Drawing
 */

const [FONT, SIZE, LINE, PADDING, INK] = ["Helvetica, Arial, sans-serif", 14, 18, 10, "#555"];
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string[]} heading @param {string[]} lines @param {number} padding */
function measure(heading, lines, padding) {
  const widths = [...heading, ...lines].map((line, at) => {
    ruler.font = `${at < heading.length ? "bold " : ""}${SIZE}px ${FONT}`;
    return ruler.measureText(line).width;
  });
  return { width: Math.max(0, ...widths) + 2.6 * padding, height: widths.length * LINE + 2 * padding };
}

/** Round the origin. @param {string[]} heading @param {string[]} lines @param {number} [left] */
function texts(heading, lines, left) {
  const all = [...heading, ...lines];
  return all.flatMap((line, at) => {
    const y = (at - (all.length - 1) / 2) * LINE + SIZE * 0.35;
    const looks = {
      "text-anchor": left ? "start" : "middle",
      "font-weight": at < heading.length ? 700 : 400,
    };
    return [shape("text", { x: left ?? 0, y, ...looks }, line), " "];
  });
}

/** @param {{ width: number, height: number }} size @param {Record<string, string | number>} looks */
const rectangle = ({ width, height }, looks) =>
  shape("rect", { x: -width / 2, y: -height / 2, width, height, ...looks });

/** @param {Point[]} points */
function arrow(points) {
  const bends = points.slice(1, -1).map(({ x, y }, at) => {
    const next = points[at + 2];
    const share = at + 3 === points.length ? 1 : 0.5;
    return `Q${x},${y} ${x + (next.x - x) * share},${y + (next.y - y) * share}`;
  });
  const d = `M${points[0].x},${points[0].y}${bends.join("")}`;
  return shape("path", {
    d,
    class: "arrow",
    fill: "none",
    stroke: INK,
    "stroke-width": 1.3,
    "marker-end": "url(#head)",
  });
}

/** @param {Box} box @param {Point & { width: number, height: number }} node @param {(place: Place) => void} go */
function drawBox({ kind, colour, heading, lines, place }, node, go) {
  const outline = {
    stroke: INK,
    "stroke-width": kind === "start" ? 2 : 1,
    "stroke-dasharray": kind === "end" ? "4 3" : "none",
  };
  const group = shape(
    "g",
    { class: `box ${kind}`, transform: `translate(${node.x} ${node.y})` },
    rectangle(node, { rx: kind === "action" || kind === "tree" ? 3 : 14, fill: colour, ...outline }),
    ...texts(heading, lines, kind === "action" ? 1.3 * PADDING - node.width / 2 : undefined),
  );
  if (!place) return group;
  Object.assign(group, { role: "link", tabIndex: 0, ariaLabel: [...heading, ...lines].join(" ") });
  group.append(shape("title", {}, `${place.file}, line ${place.line}`));
  group.addEventListener("click", () => go(place));
  group.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the editor, which takes the focus, would get a new line
    go(place);
  });
  return group;
}

/** The first box is the start. @param {Box[]} boxes @param {(place: Place) => void} go @returns {Promise<Drawing>} */
export async function draw(boxes, go) {
  const { graphlib, layout } = await import("@dagrejs/dagre");
  const graph = new graphlib.Graph().setGraph({ nodesep: 24, ranksep: 40, marginx: 16, marginy: 16 });
  const exits = boxes.flatMap((box, from) => box.exits.map((exit) => ({ from, ...exit })));
  for (const [at, box] of boxes.entries()) graph.setNode(`${at}`, measure(box.heading, box.lines, PADDING));
  for (const { from, to, lines } of exits)
    graph.setEdge(`${from}`, `${to}`, { ...measure([], lines, 2), labelpos: "c" });
  layout(graph);

  const edges = exits.map(({ from, to, lines }) => ({ ...graph.edge(`${from}`, `${to}`), lines }));
  const labels = edges
    .filter((edge) => edge.lines.length)
    .map((edge) =>
      shape(
        "g",
        { transform: `translate(${edge.x} ${edge.y})` },
        rectangle(edge, { class: "ground", fill: "#fff" }),
        ...texts([], edge.lines),
      ),
    );
  const { width, height } = graph.graph();
  const head = {
    id: "head",
    viewBox: "0 0 8 8",
    refX: 8,
    refY: 4,
    markerWidth: 7,
    markerHeight: 7,
    orient: "auto",
  };
  const svg = shape(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      "font-family": FONT,
      "font-size": SIZE,
      role: "group",
    },
    shape("marker", head, shape("path", { d: "M0,0L8,4L0,8z", fill: INK })),
    shape("rect", { class: "ground", width, height, fill: "#fff" }),
    ...edges.map((edge) => arrow(edge.points)),
    ...labels,
    ...boxes.map((box, at) => drawBox(box, graph.node(`${at}`), go)),
  );
  return { svg, width, height, startX: graph.node("0").x };
}
