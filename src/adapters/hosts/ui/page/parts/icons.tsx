const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  memories: "M4 5h12M4 10h12M4 15h7",
  recall: "M3.5 4.5h13v9h-7l-3.5 3v-3h-2.5zM7 9h6",
  timeline: `${ring(10, 10, 7)}M10 6v4l2.5 2`,
  connections: `${ring(5, 14.5, 2)}${ring(10, 5, 2)}${ring(15.5, 13, 2)}M6 12.7l3-5.9M11.2 6.7l3.2 4.6M7 14.2l6.5-.9`,
  transfer: "M7 16V4L4 7M13 4v12l3-3",
  search: `${ring(9, 9, 5)}M13 13l4 4`,
  pin: "M7 3.5h6M8 3.5v5l-2.5 3.5h9L12 8.5v-5M10 12v5",
  edit: "M4 16l.7-3.3 8.8-8.8 2.6 2.6-8.8 8.8zM11.7 5.7l2.6 2.6",
  forget: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  add: "M10 4.5v11M4.5 10h11",
  choose: "M7 8l3-3 3 3M7 12l3 3 3-3",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
