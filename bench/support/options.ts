const [first = "", ...rest] = process.argv.slice(2);

/** The data folder that the suite was given. */
export const folder = first;

export const hasFlag = (name: string): boolean => rest.includes(`--${name}`);

/** The value of `--name=value`. */
export const optionOf = (name: string): string | undefined =>
  rest.find((option) => option.startsWith(`--${name}=`))?.slice(name.length + 3);
