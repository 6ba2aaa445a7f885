import { spokenText } from "../../../extractors/text/messages.js";
import { Unreadable } from "../job.js";

/** The words in a message's content. A part that should hold words and does not makes the record unreadable. */
export const contentText = (content: unknown): string =>
  spokenText(content, () => {
    throw new Unreadable('The message\'s content has no "text"');
  });
