// A frame around some places, and the coasts and the grid that fall into it.
import { svg } from "./dom.js";
import { QUIET, label, round } from "./figure.js";

const LEAST_SPAN = 22; // degrees; the coasts are too coarse for less, and inland there would be none
const ROOM = 1.3; // around the outermost places

/** The meridian amid the places, which may lie on both sides of the date line. */
function centralMeridian(longitudes) {
  const sorted = longitudes.toSorted((a, b) => a - b);
  const gaps = sorted.map((east, at) => (sorted[at + 1] ?? sorted[0] + 360) - east);
  const widest = gaps.indexOf(Math.max(...gaps));
  return ((sorted[widest] + gaps[widest] / 2 + 360) % 360) - 180;
}

/** An equirectangular map, true to shape in the middle of the places. */
export function frameAround(places, width) {
  const meridian = centralMeridian(places.map(([east]) => east));
  const eastOfCentre = (east) => ((east - meridian + 540) % 360) - 180;
  const latitudes = places.map(([, north]) => north);
  const [south, north] = [Math.min(...latitudes), Math.max(...latitudes)];
  const middle = (south + north) / 2;
  const squeeze = Math.max(Math.cos((middle * Math.PI) / 180), 0.3);

  const reach = Math.max(...places.map(([east]) => Math.abs(eastOfCentre(east))));
  const across = Math.min(Math.max(2 * reach * ROOM * squeeze, LEAST_SPAN), 360 * squeeze);
  const down = Math.max((north - south) * ROOM, LEAST_SPAN * 0.7);
  const height = Math.round(Math.min(Math.max((width * down) / across, 440), Math.max(width, 480), 760));
  const scale = Math.min(width / across, height / down);

  const x = (east) => width / 2 + (east - meridian) * squeeze * scale;
  const y = (latitude) => height / 2 - (latitude - middle) * scale;
  const point = ([east, latitude]) => ({ x: x(meridian + eastOfCentre(east)), y: y(latitude) });
  return { width, height, scale, x, y, point };
}

function coastline({ width, height, x, y }, land) {
  // What lies outside is pressed against the edge, so that no editor has a whole world to clip.
  const within = (value, size) => round(Math.min(Math.max(value, -size), 2 * size));
  const rings = [-360, 0, 360].flatMap((turn) => land.map((ring) => ring.map(([east, north]) => [x(east + turn), y(north)])));
  const spans = (ring, axis, size) => ring.some((point) => point[axis] > 0) && ring.some((point) => point[axis] < size);
  return rings
    .filter((ring) => spans(ring, 0, width) && spans(ring, 1, height))
    .map((ring) => `M${ring.map(([across, down]) => `${within(across, width)} ${within(down, height)}`).join("L")}Z`)
    .join("");
}

function grid({ width, height, scale, x, y }) {
  const step = [5, 10, 20, 30, 60].find((degrees) => degrees * scale > 90) ?? 90;
  const steps = (limit) => Array.from({ length: 2 * Math.floor(limit / step) + 1 }, (_, at) => (at - Math.floor(limit / step)) * step);
  const named = (degrees, sides) => `${Math.abs(degrees)}°${degrees % 180 ? sides[+(degrees < 0)] : ""}`;
  const rule = (d) => svg("path", { d, stroke: "currentColor", "stroke-opacity": 0.1 });
  const small = { "font-size": 10, ...QUIET };
  return [
    steps(360)
      .filter((east) => x(east) > 30 && x(east) < width - 30)
      .map((east) => [rule(`M${round(x(east))} 0V${height}`), label(x(east) + 3, height - 4, named(((east + 540) % 360) - 180, "EW"), small)]),
    steps(89)
      .filter((north) => y(north) > 14 && y(north) < height - 14)
      .map((north) => [rule(`M0 ${round(y(north))}H${width}`), label(3, y(north) - 3, named(north, "NS"), small)]),
  ];
}

export function background(frame, land) {
  const { width, height } = frame;
  const sea = `M-9 -9H${width + 9}V${height + 9}H-9Z${coastline(frame, land)}`;
  const water = { fill: "#6fa8cf", "fill-opacity": 0.25, "fill-rule": "evenodd" };
  return [
    svg("clipPath", { id: "map-frame" }, svg("rect", { width, height })),
    svg("path", { d: sea, class: "sea", ...water, stroke: "#6f93ab", "stroke-width": 0.8, "clip-path": "url(#map-frame)" }),
    grid(frame),
    svg("rect", { width, height, fill: "none", stroke: "currentColor", "stroke-opacity": 0.3 }),
  ];
}
