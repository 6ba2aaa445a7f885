import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Category } from "../../../../../extractors/types.js";
import type { Graph } from "../../protocol.js";
import { href, type Params } from "../address.js";
import { Card, Heading } from "../parts/controls.js";
import { Rows, Subject } from "../parts/rows.js";
import { Empty, Loaded, Paged } from "../parts/states.js";
import { useRead } from "../state.js";
import { count, number, SUBJECTS } from "../words.js";

const ROW = 30;
const LABEL = { room: 150, charWidth: 8 };
const ORDER = Object.keys(SUBJECTS) as Category[];

/** Names go round an oval by subject, one to a row on each side, so that no two labels can meet. */
function layOut({ nodes }: Graph, width: number) {
  const rows = Math.ceil(nodes.length / 2);
  const height = Math.max(Math.min(420, 0.8 * width, rows * 90), (rows + 1) * ROW);
  const radius = Math.max(50, Math.min(width / 2 - LABEL.room, 0.5 * height));
  const ranked = nodes.toSorted((a, b) => ORDER.indexOf(a.category) - ORDER.indexOf(b.category));
  const points = nodes.map((node) => {
    const rank = ranked.indexOf(node);
    const side = rank < rows ? 1 : -1;
    const down = side * ((2 * (rank % rows) + 1) / rows - 1);
    const x = side * radius * Math.sqrt(1 - 0.96 * down ** 2);
    const fits = Math.floor((width / 2 - Math.abs(x) - 18) / LABEL.charWidth);
    const label = node.name.length > fits ? `${node.name.slice(0, fits - 1)}…` : node.name;
    return { ...node, label, side, x, y: (down * (height - ROW)) / 2 };
  });
  return { points, height };
}

function Picture({ graph, chosen }: { graph: Graph; chosen?: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(600);
  const [hovered, setHovered] = useState<string>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([seen]) => seen && setWidth(seen.contentRect.width));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const { points, height } = layOut(graph, width);
  const active = points.findIndex(({ name }) => name === (hovered ?? chosen));
  const touches = ({ from, to }: Graph["edges"][number]) => from === active || to === active;
  const near = new Set([active, ...graph.edges.filter(touches).flatMap(({ from, to }) => [from, to])]);
  // Sharing a conversation says little, so with many such lines only those of the active name are drawn.
  const edges = graph.edges.filter((edge) => edge.memories > 0 || touches(edge) || graph.edges.length < 150);

  return (
    <div ref={frame}>
      <svg
        class="graph"
        viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
        aria-label="Names and their connections"
      >
        <title>Names and their connections</title>
        {edges.map((edge) => {
          const [a, b] = [points[edge.from], points[edge.to]];
          if (!a || !b) return null;
          const bend = Math.max(0.15, 0.8 - Math.hypot(a.x - b.x, a.y - b.y) / height);
          const state = active < 0 ? "" : touches(edge) ? "lit" : "dim";
          return (
            <path
              key={`${edge.from} ${edge.to}`}
              class={`${a.category} ${edge.memories > 0 ? "" : "loose"} ${state}`}
              stroke-width={Math.min(4, 1 + 0.7 * edge.memories)}
              d={`M${a.x} ${a.y}C${a.x * bend} ${a.y * bend} ${b.x * bend} ${b.y * bend} ${b.x} ${b.y}`}
            />
          );
        })}
        {points.map(({ name, label, category, count: mentions, side, x, y }, index) => (
          <a
            key={name}
            href={href("connections", { name: name === chosen ? undefined : name })}
            class={`${category} ${active < 0 || near.has(index) ? "" : "dim"}`}
            aria-current={name === chosen}
            onMouseEnter={() => setHovered(name)}
            onMouseLeave={() => setHovered(undefined)}
          >
            <title>{`${name}, in ${count(mentions, "memory", "memories")}`}</title>
            <circle cx={x} cy={y} r={Math.min(10, 2.5 + 2.2 * Math.sqrt(mentions))} />
            <text x={x + 15 * side} y={y} text-anchor={side > 0 ? "start" : "end"}>
              {label}
            </text>
          </a>
        ))}
      </svg>
    </div>
  );
}

const Legend = ({ graph: { nodes, read, hasMore } }: { graph: Graph }) => (
  <>
    <div class="meta">
      {ORDER.filter((category) => nodes.some((node) => node.category === category)).map((category) => (
        <Subject key={category} category={category} />
      ))}
    </div>
    <p class="hint">
      A solid line is a memory that names both. A dotted one is a conversation that does.
      {hasMore && ` Drawn from the newest ${number(read)} memories.`}
    </p>
  </>
);

export function Connections({ name }: Params) {
  const graph = useRead((client) => client.ask("graph", {}));
  return (
    <>
      <Heading title="Connections" about="The people, places and things that memories name most." />
      <Loaded from={graph}>
        {(value) =>
          value.nodes.length === 0 ? (
            <Empty title="No names yet">
              They appear once a <a href={href("")}>memory</a> names a person, a place, a product or a file.
            </Empty>
          ) : (
            <div class="columns">
              <div class="card stack">
                <Picture graph={value} chosen={name} />
                <Legend graph={value} />
              </div>
              {name ? (
                <Card title={name}>
                  <Paged
                    inputs={[name]}
                    read={(client, cursor) => client.ask("memories", { entity: name, cursor })}
                    empty={<p class="hint">No current memory has this name.</p>}
                  >
                    {(entries) => <Rows entries={entries} />}
                  </Paged>
                </Card>
              ) : (
                <Empty title="Choose a name">You see what is known of it, and what it is connected to.</Empty>
              )}
            </div>
          )
        }
      </Loaded>
    </>
  );
}
