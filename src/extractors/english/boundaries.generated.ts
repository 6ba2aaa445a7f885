export const BOUNDARY: string = "";
