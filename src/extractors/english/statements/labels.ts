import type { Statement } from "../../types.js";
import { read } from "./reading.js";
import { includesAll, keySet, termsIn } from "./wording.js";

/** What a memory is filed under. "Runs on port 8080" is about whatever its title or document is about. */
export interface Labels {
  title?: string;
  heading?: string;
  /** A document's path or address. */
  source?: string;
}

/** Words that say what kind of note it is or when it was made, and not what it is about. */
const FILING =
  keySet(`memory note log journal daily diary readme index doc md markdown txt update new old current change
  correction decision choice fact preference setting config info detail summary meeting session misc general todo
  january february march april june july august september october november december
  monday tuesday wednesday thursday friday saturday sunday`);
const DATE =
  /\b\d{4}[-/_.]\d\d?(?:[-/_.]\d\d?)?\b|\b\d\d?:\d\d\b|\b(?:19|20)\d\d\b|\b\d\d? (?=[A-Z][a-z]+ \d{4})|\b\d\d?(?=, \d{4})/g;

const isAboutSomeone = (statement: Statement): boolean => {
  const { isPersonal, assertions } = read(statement);
  return isPersonal || assertions.some(({ claims }) => claims.some(({ personal }) => personal));
};

/**
 * Whether two statements are filed under different things, which their own words do not name. What is said of a
 * person holds wherever it is filed.
 */
export function areFiledApart(a: Statement & Labels, b: Statement & Labels): boolean {
  const labelsOf = ({ title, heading, source }: Labels) => [title, heading, source].filter(Boolean).join(" ");
  const labels = [labelsOf(a), labelsOf(b)];
  if (labels.includes("") || labels[0] === labels[1] || (isAboutSomeone(a) && isAboutSomeone(b))) return false;
  const said = new Set([...read(a).terms, ...read(b).terms]);
  const [first = [], second = []] = labels.map((label) =>
    termsIn(label.replace(DATE, " ").replace(/[-/\\_.>]/g, " ")).filter((term) => !FILING.has(term) && !said.has(term)),
  );
  return !includesAll(first, second) && !includesAll(second, first);
}
