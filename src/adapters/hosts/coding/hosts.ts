export const CODING_HOSTS = ["claude-code", "codex"] as const;
export type CodingHost = (typeof CODING_HOSTS)[number];

export const isCodingHost = (name: unknown): name is CodingHost => CODING_HOSTS.some((host) => host === name);
