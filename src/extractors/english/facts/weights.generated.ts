export const KEEP: string = "";
export const CATEGORY: string = "";
export const WEIGHT: string = "";
export const CHANGE: string = "";
export const LEANS: string = "";
export const VOICE: string = "";
